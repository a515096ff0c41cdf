package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
)

// editor is the other end of the protocol.
type editor struct {
	*testing.T
	folder    string
	conn      *jsonrpc2.Conn
	published chan publishedDiagnostics
	// asked has the params of all else that the server sends.
	asked chan json.RawMessage
}

func startEditor(t *testing.T, texts map[string]string) *editor {
	e := &editor{T: t, folder: files.Real(t.TempDir()), published: make(chan publishedDiagnostics, 100)}
	e.asked = make(chan json.RawMessage, 100)
	for name, text := range texts {
		path := filepath.Join(e.folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	ours, theirs := net.Pipe()
	orderly := make(chan error)
	go func() {
		orderly <- Serve(context.Background(), theirs, theirs, Options{Workspace: workspace.Options{Selection: workspace.Selection{Folder: e.folder}}})
	}()
	e.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}),
		jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
			if request.Method != "textDocument/publishDiagnostics" {
				e.asked <- *request.Params
				return applyEditResult{Applied: true}, nil
			}
			var message publishedDiagnostics
			err := json.Unmarshal(*request.Params, &message)
			e.published <- message
			return nil, err
		}))
	e.call("initialize", fmt.Sprintf(`{"rootUri": %q, "initializationOptions": {"asksForHandler": true}, "capabilities": {
		"workspace": {"applyEdit": true}, "window": {"showDocument": {"support": true}},
		"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}}}`, uriOf(e.folder)), nil)
	t.Cleanup(func() {
		e.call("shutdown", "{}", nil)
		e.notify("exit", "{}")
		if err := <-orderly; err != nil {
			t.Error(err)
		}
	})
	return e
}

func (e *editor) call(method, params string, result any) {
	e.Helper()
	if err := e.conn.Call(context.Background(), method, json.RawMessage(params), result); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) notify(method, params string) {
	e.Helper()
	if err := e.conn.Notify(context.Background(), method, json.RawMessage(params)); err != nil {
		e.Fatal(err)
	}
}

// about returns params about a file, with more fields of the document and more of their own.
func (e *editor) about(name, ofDocument, more string) string {
	return fmt.Sprintf(`{"textDocument": {"uri": %q%s}%s}`, uriOf(filepath.Join(e.folder, name)), ofDocument, more)
}

func (e *editor) open(name, text string) {
	quoted, _ := json.Marshal(text)
	e.notify("textDocument/didOpen", e.about(name, `, "version": 1, "text": `+string(quoted), ""))
}

func (e *editor) edit(name string, change textEdit) {
	at, _ := json.Marshal(change.Range)
	e.notify("textDocument/didChange", e.about(name, `, "version": 2`, fmt.Sprintf(`, "contentChanges": [{"range": %s, "text": %q}]`, at, change.NewText)))
}

// await waits for a file's diagnostics to be want: their codes and places.
func (e *editor) await(name, want string) {
	e.Helper()
	var got []string
	for {
		select {
		case message := <-e.published:
			if filepath.Base(pathOf(message.URI)) != name {
				continue
			}
			got = nil
			for _, d := range message.Diagnostics {
				if d.Code != "undescribed-argument" { // the documents of these tests are too short for descriptions
					got = append(got, fmt.Sprintf("%s@%d:%d", d.Code, d.Range.Start.Line, d.Range.Start.Character))
				}
			}
			if strings.Join(got, " ") == want {
				return
			}
		case <-time.After(20 * time.Second):
			e.Fatalf("%s: last got %v, want %s", name, got, want)
		}
	}
}

const listener = `openapi: 3.0.3
paths:
  /a:
    get:
      x-mcp-enabled: true
      x-mcp-name: NAME
      x-mcp-description: Reads NAME, in full.
      x-operation-handler: {name: H}
      responses: {}
`

func named(name string) string { return strings.ReplaceAll(listener, "NAME", name) }

func TestAnUnsavedEditCollidesAcrossFiles(t *testing.T) {
	e := startEditor(t, map[string]string{"a.yaml": named("a"), "b.yaml": named("b"), ".xmcplint.yaml": "listeners: [{file: a.yaml, slug: s}, {file: b.yaml, slug: s, version: v2}]"})
	e.open("a.yaml", named("a"))
	e.await("a.yaml", "")
	e.edit("a.yaml", textEdit{textRange{position{5, 18}, position{5, 19}}, "b"})
	e.await("a.yaml", "duplicate-name@5:6")
	e.open("b.yaml", named("b"))
	e.await("b.yaml", "duplicate-name@5:6")
	var h hover
	e.call("textDocument/hover", e.about("b.yaml", "", `, "position": {"line": 3, "character": 5}`), &h)
	if !strings.Contains(h.Contents.Value, "**dropped**") || !strings.Contains(h.Contents.Value, "duplicate-name") {
		t.Errorf("got %s", h.Contents.Value)
	}
	e.notify("textDocument/didClose", e.about("a.yaml", "", ""))
	e.await("b.yaml", "")
}

func TestFixHoverAndPositionsAfterWideCharacters(t *testing.T) {
	e := startEditor(t, nil)
	e.open("my dépôt.yaml", named("a")+"      parameters: [{description: é😀, name: q, in: query, schema: {type: bool}}]\n")
	e.await("my dépôt.yaml", "invalid-slug@0:0 nswag-version@9:33 unsupported-type@9:67")

	var actions []codeAction
	e.call("textDocument/codeAction", e.about("my dépôt.yaml", "", `, "range": {"start": {"line": 9}, "end": {"line": 9}}`), &actions)
	if len(actions) == 0 {
		t.Fatalf("got %+v", actions)
	}
	for _, edits := range actions[len(actions)-1].Edit.Changes {
		e.edit("my dépôt.yaml", edits[0])
	}
	e.await("my dépôt.yaml", "invalid-slug@0:0 nswag-version@9:33")

	var h hover
	e.call("textDocument/hover", e.about("my dépôt.yaml", "", `, "position": {"line": 3, "character": 5}`), &h)
	if !strings.Contains(h.Contents.Value, "`my_d_p_t_a`: **uncertain**") || !strings.Contains(h.Contents.Value, "q: boolean") {
		t.Errorf("got %s", h.Contents.Value)
	}
}

func TestCompletionInAnOperationOnly(t *testing.T) {
	e := startEditor(t, nil)
	e.open("a.yaml", "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      x-m\n      x-mcp-name: a\n      responses:\n        x-\n")
	e.open("compose.yaml", "services:\n  get:\n    x-m\n    a: [\n")
	e.await("compose.yaml", "")
	for params, want := range map[string]string{
		e.about("a.yaml", "", `, "position": {"line": 4, "character": 9}`):       "x-mcp-enabled x-mcp-description x-operation-handler",
		e.about("a.yaml", "", `, "position": {"line": 7, "character": 10}`):      "",
		e.about("compose.yaml", "", `, "position": {"line": 2, "character": 7}`): "",
	} {
		var items []completionItem
		var labels []string
		e.call("textDocument/completion", params, &items)
		for _, item := range items {
			labels = append(labels, item.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%s: got %q", params, got)
		}
	}
}

func TestTheFixAtTheCursorIsOfferedOnALongLine(t *testing.T) {
	var paths []string
	for i := range 2 * maxQuickFixes {
		paths = append(paths, fmt.Sprintf(`"/p%d": {"get": {"x-mcp-enable": true, "responses": {}}}`, i))
	}
	line := `{"openapi": "3.0.3", "paths": {` + strings.Join(paths, ", ") + "}}"
	cursor := strings.LastIndex(line, "x-mcp-enable")
	e := startEditor(t, nil)
	e.open("a.json", line)
	var actions []codeAction
	at := fmt.Sprintf(`{"line": 0, "character": %d}`, cursor)
	e.call("textDocument/codeAction", e.about("a.json", "", `, "range": {"start": `+at+`, "end": `+at+"}"), &actions)
	if len(actions) != maxQuickFixes+1 || !strings.HasSuffix(actions[0].Title, "(may publish or change a tool)") {
		t.Fatalf("got %+v", actions)
	}
	for _, edits := range actions[0].Edit.Changes {
		if got, want := applyAsEditor(line, edits), line[:cursor]+"x-mcp-enabled"+line[cursor+len("x-mcp-enable"):]; got != want {
			t.Errorf("got %s", got)
		}
	}
}
