package lsp

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"xmcplint/cmd/internal/git"
)

func (e *editor) actionsAt(name string, line, character int) (actions []codeAction) {
	e.Helper()
	at := fmt.Sprintf(`{"line": %d, "character": %d}`, line, character)
	e.call("textDocument/codeAction", e.about(name, "", `, "range": {"start": `+at+`, "end": `+at+"}"), &actions)
	return actions
}

func TestAnyOperationOfAQuietDocumentCanBeEnabled(t *testing.T) {
	e := startEditor(t, nil)
	e.open("api.yaml", generated)
	for line, want := range map[int]string{0: "", 2: "", 3: "GET /a", 4: "PUT /a"} {
		got := ""
		for _, action := range e.actionsAt("api.yaml", line, 0) {
			got += action.Command.Arguments[0].Operation
		}
		if got != want {
			t.Errorf("line %d: got %q, want %q", line, got, want)
		}
	}
	e.expectLenses("api.yaml")

	var offers []argument
	uri := uriOf(filepath.Join(e.folder, "api.yaml"))
	e.call("workspace/executeCommand", string(encode(command{Name: offersCommand, Arguments: []argument{{URI: uri}}})), &offers)
	e.call("workspace/executeCommand", string(encode(command{Name: enableCommand, Arguments: offers})), nil)
	var asked applyEditParams
	_ = json.Unmarshal(<-e.asked, &asked)
	if got := applyAsEditor(generated, asked.Edit.Changes[uri]); strings.Count(got, "x-mcp-enabled: true") != 2 {
		t.Errorf("got %s", got)
	}
}

func TestAnEditIsSentOnceAndOnlyToAnEditorThatTakesIt(t *testing.T) {
	uri := uriOf(filepath.Join(t.TempDir(), "a.yaml"))
	enable := call(2, "workspace/executeCommand", string(encode(argument{URI: uri, Operation: "GET /a"}.command(""))))
	takesEdits := call(1, "initialize", `{"capabilities": {"workspace": {"applyEdit": true}}}`) + didOpen(uri, generated)
	refusal := frame(`{"id": "xmcplint-1", "result": {"applied": false}}`)
	for input, want := range map[string]string{
		begin + didOpen(uri, generated) + enable: "1 showMessage 2 9",
		takesEdits + enable + enable:             "1 applyEdit 2 2 9",
		takesEdits + enable + refusal + enable:   "1 applyEdit 2 showMessage applyEdit 2 9",
	} {
		sent, _ := session(t, git.Disk(), input+end)
		if got := strings.ReplaceAll(outline(sent), "publishDiagnostics ", ""); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASharedMistakeAndItsFixAreAlsoAtTheDroppedOperation(t *testing.T) {
	e := startEditor(t, nil)
	text := named("a") + "    parameters: [{name: q, in: query, schema: {type: bool}}]\n"
	e.open("a.yaml", text)
	e.await("a.yaml", "unsupported-type@9:47 unsupported-type@3:4")
	actions := e.actionsAt("a.yaml", 3, 4)
	if len(actions) != 1 || applyAsEditor(text, actions[0].Edit.Changes[uriOf(filepath.Join(e.folder, "a.yaml"))]) != strings.Replace(text, "bool", "boolean", 1) {
		t.Errorf("got %+v", actions)
	}
}

func TestAMissingHandlerIsAskedFor(t *testing.T) {
	e := startEditor(t, nil)
	e.open("a.yaml", strings.Replace(named("a"), "{name: H}", "{name: }", 1))
	actions := e.actionsAt("a.yaml", 7, 8)
	if len(actions) != 1 || !actions[0].Command.Arguments[0].NeedsHandler {
		t.Fatalf("got %+v", actions)
	}
	actions[0].Command.Arguments[0].Handler = "Typed"
	e.call("workspace/executeCommand", string(encode(actions[0].Command)), nil)
	if asked := string(<-e.asked); !strings.Contains(asked, "{name: Typed") {
		t.Errorf("got %s", asked)
	}
}

func TestAMistakeInTheSettingsIsShownWhereItIs(t *testing.T) {
	const mistaken = "clients: []\nlistners: []\n"
	e := startEditor(t, map[string]string{"sub/a.yaml": named("a"), ".xmcplint.yaml": mistaken})
	e.open("sub/a.yaml", named("a"))
	want := location{uriOf(filepath.Join(e.folder, ".xmcplint.yaml")), textRange{position{1, 0}, position{1, 8}}}
	if got := (<-e.published).Diagnostics; len(got) != 1 || len(got[0].Related) != 1 || got[0].Related[0].Location != want {
		t.Errorf("got %+v", got)
	}
	e.open(".xmcplint.yaml", mistaken)
	e.await(".xmcplint.yaml", "@1:0")
	e.open(".xmcplint.gateway.yaml", "formatVersion: 1\nanswers: {nothing: a}\n")
	e.await(".xmcplint.gateway.yaml", "@1:10")
}

func TestCompletionLeavesAValidDocument(t *testing.T) {
	const start, finish = "{\"openapi\": \"3.0.3\", \"paths\": {\"/a\": {\n\"get\": {\n", "\n}}}}"
	for _, members := range []string{`  "x-|"` + "\n" + `  "responses": {}`, `  "responses": {}` + "\n  x-|", `  "x-|",` + "\n" + `  "responses": {}`} {
		before, after, _ := strings.Cut(start+members+finish, "|")
		e := startEditor(t, map[string]string{".xmcplint.yaml": "listeners: [a.json]", "a.json": "{}"})
		e.open("a.json", before+after)
		var items []completionItem
		at := encode(newText(before).positionOf(len(before)))
		e.call("textDocument/completion", e.about("a.json", "", `, "position": `+string(at)), &items)
		if len(items) != len(annotations) {
			t.Fatalf("%s: got %v", members, items)
		}
		for _, item := range items {
			if got := applyAsEditor(before+after, append(item.AdditionalEdits, item.TextEdit)); !json.Valid([]byte(got)) {
				t.Errorf("got %s", got)
			}
		}
	}
}

func TestAFileThatHasAnOverlayGetsNoCompletion(t *testing.T) {
	e := startWithOverlay(t)
	e.open("api.yaml", generated+"    post:\n      x-\n")
	var items []completionItem
	if e.call("textDocument/completion", e.about("api.yaml", "", `, "position": {"line": 6, "character": 8}`), &items); len(items) > 0 {
		t.Errorf("got %v", items)
	}
}

func TestEachListenerOfAFileGetsItsOwnEdit(t *testing.T) {
	e := startEditor(t, map[string]string{
		"api.yaml": generated, "admin.yaml": strings.Replace(overlayText, "{name: H}", "{}", 1),
		".xmcplint.yaml": "listeners: [{file: api.yaml, slug: public, overlay: public.yaml}, {file: api.yaml, slug: admin, overlay: admin.yaml}]",
	})
	e.open("api.yaml", generated)
	actions := e.actionsAt("api.yaml", 3, 4)
	if len(actions) != 2 || actions[0].Title != "Add a handler in admin v1…" || actions[1].Title != offer+" of public v1" {
		t.Fatalf("got %+v", actions)
	}
	actions[0].Command.Arguments[0].Handler = "Typed"
	e.call("workspace/executeCommand", string(encode(actions[0].Command)), nil)
	if edit, shown := string(<-e.asked), string(<-e.asked); !strings.Contains(edit, "admin.yaml") || !strings.Contains(shown, "admin.yaml") {
		t.Errorf("got %s and %s", edit, shown)
	}
}

func TestAFileBecomesAPartWhileItsReferenceIsUnsaved(t *testing.T) {
	const root, part = "openapi: 3.0.3\npaths:\n", "operationId: a\nresponses: {}\n"
	e := startEditor(t, map[string]string{
		"api.yaml": root, "item.yaml": splitItem, "query.yaml": splitQuery, "op.yaml": part,
		".xmcplint.yaml": "listeners: [{file: api.yaml, slug: s, bundle: true}]",
	})
	e.open("item.yaml", splitItem)
	e.open("op.yaml", part)
	e.open("api.yaml", root)
	e.await("item.yaml", "misplaced-opt-in@1:2")
	e.edit("api.yaml", textEdit{textRange{position{2, 0}, position{2, 0}}, "  /a: {$ref: item.yaml}\n  /b: {get: {$ref: op.yaml}}\n"})
	e.await("item.yaml", "unsupported-type@5:22")
	e.expectLenses("op.yaml", "0: "+offer)
	if fix := e.actionsAt("item.yaml", 0, 0); len(fix) != 1 || fix[0].Command.Name != showCommand || len(e.actionsAt("op.yaml", 1, 0)) != 1 {
		t.Errorf("got %+v", fix)
	}
}

func TestCompletionIsOnlyWhereAKeyOfAnOperationFits(t *testing.T) {
	for rest, want := range map[string]string{
		`      "x-|"`: "      x-mcp-enabled: true",
		"      responses:\n      x-|\n        a: b":                          "",
		"      a:\n        properties:\n          options:\n            x-|": "",
	} {
		const start = "openapi: 3.0.3\npaths:\n  /a:\n    get:\n"
		before, after, _ := strings.Cut(start+rest, "|")
		e := startEditor(t, nil)
		e.open("a.yaml", before+after)
		var items []completionItem
		e.call("textDocument/completion", e.about("a.yaml", "", `, "position": `+string(encode(newText(before).positionOf(len(before))))), &items)
		if want == "" && len(items) > 0 || want != "" && applyAsEditor(before+after, []textEdit{items[0].TextEdit}) != start+want {
			t.Errorf("%s: got %v", rest, items)
		}
	}
}
