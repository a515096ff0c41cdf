package lsp

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"xmcplint/cmd/internal/git"
	"xmcplint/rules"
)

func TestARulesPageIsLinkedOnlyIfTheEditorCanOpenIt(t *testing.T) {
	const page = "xmcplint:/rules/missing-handler.md"
	open := didOpen(uriOf(filepath.Join(t.TempDir(), "a.yaml")), strings.Replace(named("a"), "{name: H}", "{}", 1))
	sent, _ := session(t, git.Disk(), begin+open+end)
	if got := string(encode(sent)); !strings.Contains(got, "missing-handler") || strings.Contains(got, "codeDescription") {
		t.Errorf("got %s", got)
	}
	sent, _ = session(t, git.Disk(), call(1, "initialize", `{"capabilities": {"workspace": {"textDocumentContent": {}}}}`)+
		open+call(2, "workspace/textDocumentContent", fmt.Sprintf(`{"uri": %q}`, page))+end)
	if got := string(encode(sent)); !strings.Contains(got, `{"href":"`+page) || !strings.Contains(got, `"# missing-handler\n`) {
		t.Errorf("got %s", got)
	}
}

func TestARulesPageHasNoLinkThatLeadsNowhere(t *testing.T) {
	for _, rule := range rules.All() {
		if text := rulePage(textDocument{URI: pageURI(rule)}).Text; !strings.HasPrefix(text, "# "+rule.ID) || strings.Contains(text, "](../") {
			t.Errorf("got %s", text)
		}
	}
}
