package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestEverySpellingOfAPathIsTheSameListener(t *testing.T) {
	folder := project(t, map[string]string{
		`Api\Orders.yaml`: readFile(t, repository, "testdata/example/listeners/orders.yaml"),
		".xmcplint.yaml":  "listeners: [{file: api/orders.YAML, slug: shop}]",
	})
	path, drive := filepath.Join(folder, `Api\Orders.yaml`), filepath.VolumeName(folder)
	for _, argument := range []string{
		".", `API\ORDERS.yaml`, strings.ToLower(path), `\\?\` + path, path[len(drive):], drive + `api\orders.yaml`,
		`api\*.YAML`, `\\?\` + folder + `\Api\*.yaml`,
	} {
		run(t, folder, "check", "--format", "github", argument).
			expect(t, exitFailed, "::error file=Api/Orders.yaml,", "shop v1: 2 published", "!guessed", "!duplicate-name")
	}
	run(t, folder, "check", "--output", drive+`API\orders.yaml`).expect(t, exitCannotRun, "is one of the inputs")

	run(t, folder, "check", "--output", folder[len(drive):]+`\report.txt`).expect(t, exitFailed)
	if report := readFile(t, folder, "report.txt"); !strings.Contains(report, "param-body-collision") {
		t.Errorf("the report is %q", report)
	}
}
