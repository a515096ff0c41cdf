package lsp

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	generated = `openapi: 3.0.3
paths:
  /a:
    get: {operationId: getA, summary: "Reads a, in full.", responses: {}}
    put: {operationId: putA, summary: "Replaces a, in full.", responses: {}}
`
	configWithOverlay = "listeners: [{file: api.yaml, slug: s, overlay: tools.yaml}]"
	overlayHead       = "overlay: 1.0.0\ninfo: {title: Tools, version: '1'}\nactions:\n"
	overlayText       = overlayHead + `  - target: $.paths['/a'].get
    update:
      x-mcp-enabled: true
      x-mcp-name: a
      x-mcp-description: Reads a, in full.
      x-operation-handler: {name: H}
`
)

func startWithOverlay(t *testing.T) *editor {
	return startEditor(t, map[string]string{"api.yaml": generated, "tools.yaml": overlayText, ".xmcplint.yaml": configWithOverlay})
}

func (e *editor) hoverAt(name string, line int) string {
	var h hover
	e.call("textDocument/hover", e.about(name, "", fmt.Sprintf(`, "position": {"line": %d, "character": 6}`, line)), &h)
	return h.Contents.Value
}

func TestAnUnsavedOverlayIsChecked(t *testing.T) {
	e := startWithOverlay(t)
	e.open("api.yaml", generated)
	e.open("tools.yaml", overlayText)
	e.await("tools.yaml", "")
	e.expectLenses("tools.yaml", "3: s_a: published")
	e.expectLenses("api.yaml", "3: s_a: published", "4: "+offer)
	for _, got := range []string{e.hoverAt("tools.yaml", 3), e.hoverAt("tools.yaml", 6), e.hoverAt("api.yaml", 3)} {
		if !strings.Contains(got, "`s_a`: **published**") {
			t.Errorf("got %q", got)
		}
	}
	if got := e.hoverAt("tools.yaml", 1) + e.hoverAt("api.yaml", 4); got != "" {
		t.Errorf("got %q", got)
	}

	e.edit("tools.yaml", textEdit{textRange{position{3, 22}, position{3, 23}}, "b"})
	e.await("tools.yaml", "unmatched-action@3:12")
	e.expectLenses("api.yaml", "3: "+offer, "4: "+offer)
	e.edit("tools.yaml", textEdit{textRange{position{3, 22}, position{3, 23}}, "a"})
	e.edit("tools.yaml", textEdit{textRange{position{8, 27}, position{8, 36}}, "{}"})
	e.await("tools.yaml", "missing-handler@8:6")
}

func TestALensInTheSourceWritesToTheOverlay(t *testing.T) {
	withCRLF := strings.ReplaceAll(overlayText, "\n", "\r\n")
	asUTF16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(withCRLF)
	// The overlay is not open, and an editor that opens it decodes it.
	for saved, decoded := range map[string]string{overlayText: overlayText, byteOrderMark + withCRLF: withCRLF, asUTF16: withCRLF} {
		e := startEditor(t, map[string]string{"api.yaml": generated, "tools.yaml": saved, ".xmcplint.yaml": configWithOverlay})
		e.open("api.yaml", generated)
		edits, shown := e.enableLast("api.yaml", "H")
		edited := applyAsEditor(decoded, edits[uriOf(filepath.Join(e.folder, "tools.yaml"))])
		if len(edits) != 1 || !strings.HasPrefix(edited, decoded) {
			t.Fatalf("got %v and the error %q", edits, shown)
		}
		e.open("tools.yaml", edited)
		e.expectLenses("api.yaml", "3: s_a: published", "4: s_put_a: published")
	}
}

func TestCompletionInAnOverlaysUpdate(t *testing.T) {
	for text, want := range map[string]int{
		"  - target: $.paths['/a'].put\n    update:\n      x-mcp-name: b\n      x-": 3,
		"  - update:\n      x-":                 4,
		"  - target: $.paths['/a'].put\n    x-": 0,
	} {
		e, text := startWithOverlay(t), overlayText+text
		e.open("tools.yaml", text)
		var items []completionItem
		at := fmt.Sprintf(`, "position": {"line": %d, "character": 99}`, strings.Count(text, "\n"))
		if e.call("textDocument/completion", e.about("tools.yaml", "", at), &items); len(items) != want {
			t.Errorf("%s: got %v", text, items)
		}
	}
}

func TestEachOverlayOfOneSourceShowsItsOwnTools(t *testing.T) {
	e := startEditor(t, map[string]string{
		"api.yaml": generated, "one.yaml": overlayText, "two.yaml": overlayText,
		".xmcplint.yaml": "listeners: [{file: api.yaml, slug: one, overlay: one.yaml}, {file: api.yaml, slug: two, overlay: two.yaml}]",
	})
	e.open("two.yaml", overlayText)
	e.expectLenses("two.yaml", "3: two_a: published")
}

func TestManyToolsOnOneLineAreCounted(t *testing.T) {
	source := generated + "  /b: {get: {responses: {}}, put: {responses: {}, x-operation-handler: {name: H}}}\n"
	e := startEditor(t, map[string]string{"api.yaml": source, "tools.yaml": overlayText, ".xmcplint.yaml": configWithOverlay})
	e.open("tools.yaml", overlayHead+"  - target: $.paths.*.*\n    update: {x-mcp-enabled: true}\n")
	e.expectLenses("tools.yaml", "3: 1 published, 0 uncertain, 3 dropped")
}

// A failed request ends the test, so this finds the panics that a half-typed file could cause.
func TestEveryStageOfTypingGetsAnswers(t *testing.T) {
	for name, text := range map[string]string{"tools.yaml": overlayText, "api.yaml": generated} {
		e := startWithOverlay(t)
		for end := range len(text) {
			e.open(name, text[:end])
			for _, d := range (<-e.published).Diagnostics {
				if d.Code == "" {
					t.Fatalf("%q: %s", text[:end], d.Message)
				}
			}
			at := fmt.Sprintf(`, "position": {"line": %d, "character": 99}`, strings.Count(text[:end], "\n"))
			for _, method := range []string{"codeLens", "hover", "completion"} {
				e.call("textDocument/"+method, e.about(name, "", at), nil)
			}
		}
	}
}

func TestAMissingOverlayIsNoError(t *testing.T) {
	e := startEditor(t, map[string]string{"api.yaml": generated, ".xmcplint.yaml": "listeners: [{file: api.yaml, overlay: new.yaml}]"})
	e.open("api.yaml", generated)
	if got := (<-e.published).Diagnostics; len(got) != 1 || got[0].Code != "no-tools" {
		t.Errorf("got %+v", got)
	}
}

func TestALensCreatesAMissingOverlay(t *testing.T) {
	e := startEditor(t, map[string]string{
		"api.yaml": generated, ".xmcplint.yaml": "listeners: [{file: api.yaml, slug: s, overlay: new/tools.yaml}]",
	})
	e.open("api.yaml", generated)
	e.expectLenses("api.yaml", "3: "+offer, "4: "+offer)
	enable := e.lenses("api.yaml")[1].Command
	enable.Arguments[0].Handler = "H"
	e.call("workspace/executeCommand", string(encode(enable)), nil)
	e.expectLenses("api.yaml", "3: "+offer, "4: s_put_a: published")
}

func TestNoLensCreatesAnOverlayOutsideTheRepository(t *testing.T) {
	e := startEditor(t, map[string]string{
		"repo/.git/HEAD": "", "repo/api.yaml": generated, "repo/.xmcplint.yaml": "listeners: [{file: api.yaml, overlay: ../new.yaml}]",
	})
	e.open("repo/api.yaml", generated)
	e.expectLenses("repo/api.yaml")
}
