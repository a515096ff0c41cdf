package cli

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestFilesAsWindowsSavesThem(t *testing.T) {
	const config = "listeners:\n  - file: my listeners\\café.yaml\n    slug: depot\n"
	const start, end = "paths:\n  /a:\n    get:\n      x-mcp-enabled: true\n", "      x-mcp-name: a\n      summary: Größe 在庫\n      description: 😀\n      x-operation-handler: {name: H}\n      responses: {}\n"
	fixed := start + strings.Replace(end, "      summary", "      x-mcp-description: \"Größe 在庫\"\n      summary", 1)
	clean := project(t, map[string]string{".xmcplint.yaml": config, "my listeners/café.yaml": start + end})
	for _, e := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)} {
		saved := func(text string) string {
			encoded, _ := e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return encoded
		}
		folder := project(t, map[string]string{".xmcplint.yaml": saved(config), "my listeners/café.yaml": saved(start + end),
			"tools.json": saved(run(t, clean, "tools", "--format", "json").stdout)})
		if got, want := run(t, folder, "check"), run(t, clean, "check"); got != want {
			t.Errorf("%v: got %v\nwant %v", e, got, want)
		}
		run(t, folder, "diff", "tools.json").expect(t, exitClean, "No changes")
		run(t, folder, "verify", "tools.json").expect(t, exitClean, "no drift")
		run(t, folder, "check", "--fix").expect(t, exitClean, "fixed 1 finding")
		if got := readFile(t, folder, "my listeners/café.yaml"); got != saved(fixed) {
			t.Errorf("%v: got %q", e, got)
		}
	}

	legacy := start + strings.Replace(end, "Größe 在庫", "Gr\xf6\xdfe", 1)
	folder := project(t, map[string]string{"depot.yaml": legacy})
	run(t, folder, "check", "--fix").expect(t, exitClean, "not Unicode")
	if readFile(t, folder, "depot.yaml") != legacy {
		t.Error("a file that is not Unicode was written")
	}
}
