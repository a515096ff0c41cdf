package lsp

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func (e *editor) lenses(name string) (lenses []codeLens) {
	e.Helper()
	e.call("textDocument/codeLens", e.about(name, "", ""), &lenses)
	return lenses
}

// expectLenses takes each lens as "line: title".
func (e *editor) expectLenses(name string, want ...string) {
	e.Helper()
	var got []string
	for _, lens := range e.lenses(name) {
		got = append(got, fmt.Sprintf("%d: %s", lens.Range.Start.Line, lens.Command.Title))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		e.Errorf("%s: got %q, want %q", name, got, want)
	}
}

// enableLast runs a file's last offer, and returns what the server then asks of the editor.
func (e *editor) enableLast(name, handler string) (edits map[string][]textEdit, shownError string) {
	e.Helper()
	lenses := slices.DeleteFunc(e.lenses(name), func(l codeLens) bool { return l.Command.Title != offer })
	c := lenses[len(lenses)-1].Command
	c.Arguments[0].Handler = handler
	e.call("workspace/executeCommand", string(encode(c)), nil)
	var params struct {
		applyEditParams
		userMessage
	}
	if err := json.Unmarshal(<-e.asked, &params); err != nil {
		e.Fatal(err)
	}
	return params.Edit.Changes, params.Message
}

const (
	offer       = "Enable as an MCP tool"
	notYetATool = "    put:\n      operationId: replaceA\n      summary: Replaces a, in full.\n      responses: {}\n"
)

func TestLensesFollowEditsInOtherFiles(t *testing.T) {
	e := startEditor(t, map[string]string{
		"a.yaml": named("a"), "b.yaml": named("b"),
		".xmcplint.yaml": "listeners: [{file: a.yaml, slug: s}, {file: b.yaml, slug: s, version: v2}]",
	})
	e.open("b.yaml", named("b")+notYetATool)
	e.expectLenses("b.yaml", "3: s_b: published", "9: "+offer)
	e.open("a.yaml", named("b"))
	e.expectLenses("b.yaml", "3: s_b: dropped (duplicate-name)", "9: "+offer)
}

func TestALensEnablesAnOperationInUnsavedText(t *testing.T) {
	for name, convert := range map[string]func(string) string{
		"LF":                         func(text string) string { return text },
		"CRLF and a byte-order mark": func(text string) string { return byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		e := startEditor(t, map[string]string{"s.yaml": named("a")})
		unsaved := convert("# é😀\n" + named("a") + notYetATool)
		e.open("s.yaml", unsaved)
		edits, shown := e.enableLast("s.yaml", "Replacer")
		enabled := applyAsEditor(unsaved, edits[uriOf(filepath.Join(e.folder, "s.yaml"))])
		if shown != "" || !strings.HasPrefix(enabled, convert("# é😀\n"+named("a"))) || !strings.Contains(enabled, "Replacer") {
			t.Errorf("%s: got %q and the error %q", name, enabled, shown)
		}
		e.open("s.yaml", enabled)
		e.expectLenses("s.yaml", "4: s_a: published", "10: s_replace_a: published")
	}
}

func TestALensDoesNotTakeTheNameOfATool(t *testing.T) {
	e := startEditor(t, map[string]string{"s.yaml": named("a")})
	e.open("s.yaml", strings.Replace(named("a"), "    get:", notYetATool+"      x-mcp-name: a\n      x-operation-handler: {name: H}\n  /b:\n    get:", 1))
	if edits, shown := e.enableLast("s.yaml", ""); edits != nil || !strings.Contains(shown, "s_a (GET /b) would be lost") {
		t.Errorf("got %v and the error %q", edits, shown)
	}
}

func TestLensesInAPart(t *testing.T) {
	e := startEditor(t, map[string]string{
		"api.yaml": splitRoot, "item.yaml": splitItem, "query.yaml": splitQuery,
		".xmcplint.yaml": "listeners: [{file: api.yaml, slug: s, bundle: true}]",
	})
	e.open("api.yaml", splitRoot)
	e.open("item.yaml", splitItem)
	e.expectLenses("api.yaml")
	e.expectLenses("item.yaml", "0: s_a: dropped (unsupported-type)", "7: "+offer)
	edits, shown := e.enableLast("item.yaml", "H")
	e.open("item.yaml", applyAsEditor(splitItem, edits[uriOf(filepath.Join(e.folder, "item.yaml"))]))
	if lenses := e.lenses("item.yaml"); !strings.HasSuffix(lenses[1].Command.Title, ": published") {
		t.Errorf("got %v and the error %q", lenses, shown)
	}
}

func TestOnlyFilesAboutMCPGetFindingsAndLenses(t *testing.T) {
	const plain = "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      deprecated: maybe\n      responses: {}\n"
	for name, c := range map[string]struct {
		text, otherName, otherText string
		isQuiet                    bool
	}{
		"no annotation":    {text: plain, isQuiet: true},
		"a syntax error":   {text: plain + "  [", isQuiet: true},
		"it is not listed": {text: plain, otherName: ".xmcplint.yaml", otherText: "clients: []", isQuiet: true},
		"it is listed":     {text: plain, otherName: ".xmcplint.yaml", otherText: "listeners: [a.yaml]"},
		"an annotation":    {text: plain + "      x-mcp-name: a\n"},
		"a typo":           {text: plain + "      x-mpc-enabled: true\n"},
		"in a part":        {text: splitRoot, otherName: "item.yaml", otherText: splitItem},
	} {
		texts := map[string]string{"a.yaml": c.text}
		if c.otherName != "" {
			texts[c.otherName] = c.otherText
		}
		e := startEditor(t, texts)
		e.open("a.yaml", c.text)
		diagnostics, lenses := (<-e.published).Diagnostics, e.lenses("a.yaml")
		if (len(diagnostics) == 0) != c.isQuiet || c.isQuiet && len(lenses)+len(e.asked) > 0 {
			t.Errorf("%s: got %v and %v", name, diagnostics, lenses)
		}
	}
}
