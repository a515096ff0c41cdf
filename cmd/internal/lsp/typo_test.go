package lsp

import (
	"strings"
	"testing"
)

func TestATypoHasAQuickFixAtItsLine(t *testing.T) {
	text := strings.Replace(named("a"), "    get:", "  get:", 1)
	e := startEditor(t, map[string]string{"a.yaml": text, ".xmcplint.yaml": "listeners: [{file: a.yaml, slug: s}]"})
	e.open("a.yaml", text)
	e.await("a.yaml", "document-rejected@3:2")
	var actions []codeAction
	e.call("textDocument/codeAction", e.about("a.yaml", "", `, "range": {"start": {"line": 3}, "end": {"line": 3}}`), &actions)
	if len(actions) != 1 || !strings.HasPrefix(actions[0].Title, "Indent line 4 by 2 more spaces") {
		t.Errorf("got %+v", actions)
	}
}
