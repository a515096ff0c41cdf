package cli

import (
	"fmt"
	"strings"
	"testing"

	"xmcplint/cmd/internal/dev/hard"
)

// A regression here shows as a test that never ends; make bench-hard has the timings.
func TestHardInputsGetTheRightAnswer(t *testing.T) {
	skipIfShort(t)
	for _, input := range hard.Projects() {
		t.Run(input.Name, func(t *testing.T) {
			t.Parallel()
			folder := project(t, input.Files())
			result := run(t, folder, "check", "--format", "concise", input.Name)
			result.expect(t, min(result.code, exitFailed), input.Want)
			run(t, folder, "tools", "--schemas", input.Name).expect(t, exitClean)
		})
	}
}

func TestALongRunOfWarningsFoldsAndErrorsComeLast(t *testing.T) {
	var text strings.Builder
	text.WriteString("paths:\n")
	for i := range 10 {
		fmt.Fprintf(&text, "  /p%d: {get: {x-mcp-enabled: true, x-mcp-description: Reads %d., responses: {}}}\n", i, i)
	}
	folder := project(t, map[string]string{"depot.yaml": text.String()})
	out := run(t, folder, "check").stdout
	if strings.Count(out, "error[missing-handler]") != 10 || !strings.Contains(out, "7 more are not shown") || strings.LastIndex(out, "warning[") > strings.Index(out, "error[") {
		t.Errorf("got\n%s", out)
	}
	if out := run(t, folder, "check", "--verbose").stdout; strings.Count(out, "warning[fallback-name]") != 10 {
		t.Errorf("got\n%s", out)
	}
}

func TestAMinifiedDocumentGetsAShortExcerpt(t *testing.T) {
	padding := strings.Repeat("é", 5000)
	folder := project(t, map[string]string{"a.json": `{"x-a":"` + padding + `","paths":{"/a":{"head":{"x-mcp-enabled":true,"responses":{}}}},"x-b":"` + padding + `"}`})
	out := run(t, folder, "check").stdout
	_, finding, _ := strings.Cut(out, "error[unsupported-method]")
	lines := strings.Split(finding, "\n")
	excerpt, carets := []rune(lines[3]), lines[4]
	if start := strings.Index(carets, "^"); len(excerpt) > 160 || string(excerpt[start:len(carets)]) != `"head"` {
		t.Errorf("got\n%s\n%s", lines[3], carets)
	}
}
