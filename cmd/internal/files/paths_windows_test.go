package files

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAbsolute(t *testing.T) {
	for path, want := range map[string]string{
		`x.yaml`:                     `C:\work\x.yaml`,
		`api/x.yaml`:                 `C:\work\api\x.yaml`,
		`\proj\x.yaml`:               `C:\proj\x.yaml`,
		`/proj/x.yaml`:               `C:\proj\x.yaml`,
		`C:x.yaml`:                   `C:\work\x.yaml`,
		`c:..\x.yaml`:                `C:\x.yaml`,
		`D:\x.yaml`:                  `D:\x.yaml`,
		`\\?\C:\proj\x.yaml`:         `C:\proj\x.yaml`,
		`\\?\UNC\host\share\x.yaml`:  `\\host\share\x.yaml`,
		`\\host\share\api\..\x.yaml`: `\\host\share\x.yaml`,
	} {
		if got := Absolute(`C:\work`, path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestEverySpellingGivesTheOneOnDisk(t *testing.T) {
	folder := Real(t.TempDir())
	want := put(t, folder, `Api\Orders.yaml`, "")
	for _, path := range []string{strings.ToLower(want), strings.ToUpper(want), `\\?\` + want, want[len("C:"):]} {
		if got := Resolve(folder, path); got != want {
			t.Errorf("Resolve(%s) is %s, want %s", path, got, want)
		}
	}
	if got := Real(strings.ToLower(want)); got != want {
		t.Errorf("Real is %s, want %s", got, want)
	}
	if got, want := Resolve(folder, `API\New.yaml`), filepath.Join(folder, `Api\New.yaml`); got != want {
		t.Errorf("a new file is %s, want %s", got, want)
	}
}

func TestPatternsIgnoreCase(t *testing.T) {
	if !Matches("*.YAML", "orders.yaml") || !Matches("archive", "Archive/a.yaml") || Matches("*.YAML", "a.json") {
		t.Error("letter case must not matter")
	}
}
