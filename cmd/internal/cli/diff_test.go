package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestStoredSnapshotsMatchTheirListener(t *testing.T) {
	folder := filepath.Join(repository, "testdata/stored")
	for snapshot, want := range map[string]string{
		"snapshot-format-1-composed.json": "holds only previews",
		"snapshot-format-2.json":          "No changes to tool names",
	} {
		run(t, folder, "diff", snapshot, "../snapshot/listener.yaml", "--slug", "depot", "--fail-on", "info").
			expect(t, exitClean, want)
	}
}

func TestAnUnchangedProjectPassesAgainstTheSnapshotsOfEveryRelease(t *testing.T) {
	folder, texts := filepath.Join(repository, "testdata/stored-releases"), map[string]string{}
	for _, name := range []string{".xmcplint.yaml", "depot.yaml", "app/host.json", "app/function_app.py"} {
		texts[name] = strings.Replace(readFile(t, folder, name), "maxLength: 50", "maxLength: 40", 1)
	}
	narrowed := project(t, texts)
	for _, release := range []string{"281b43f", "fdda4f5", "3762ed0", "format-3"} {
		snapshot, _ := filepath.Abs(filepath.Join(folder, "snapshot-"+release+".json"))
		run(t, folder, "diff", snapshot).expect(t, exitClean)
		run(t, narrowed, "diff", snapshot).expect(t, 1, `"note"`, "1 breaking change")
	}
}
