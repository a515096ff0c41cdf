package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xmcplint/cmd/internal/git"
)

func TestAListedFileThatIsNotOpenAPI(t *testing.T) {
	const text = "name: x\nname: y\n"
	e := startEditor(t, map[string]string{"a.yaml": text, ".xmcplint.yaml": "listeners: [{file: a.yaml, slug: s}]"})
	e.open("a.yaml", named("a"))
	e.await("a.yaml", "")
	e.edit("a.yaml", textEdit{textRange{position{0, 0}, position{100, 0}}, text})
	e.await("a.yaml", "not-openapi@0:0")
}

func TestNoQuickFixChangesWhatAnotherListenerUses(t *testing.T) {
	text := named("a") + "      parameters: [{name: q, in: query, schema: {type: bool}}]\n"
	for ref, want := range map[string]int{"a.yaml#/paths/~1a/get/parameters/0": 0, "a.yaml#/paths/~1a/get/responses": 1} {
		e := startEditor(t, map[string]string{
			"a.yaml": text, "b.yaml": named("b") + "      parameters: [{$ref: '" + ref + "'}]\n",
			".xmcplint.yaml": "listeners: [{file: a.yaml, slug: s}, {file: b.yaml, slug: s, bundle: true}]",
		})
		e.open("a.yaml", text)
		var actions []codeAction
		e.call("textDocument/codeAction", e.about("a.yaml", "", `, "range": {"start": {"line": 9}, "end": {"line": 9}}`), &actions)
		if len(actions) != want {
			t.Errorf("with a $ref to %s: got %+v", ref, actions)
		}
	}
}

func TestAFileThatIsListedTwiceHasALensForEachSlug(t *testing.T) {
	e := startEditor(t, map[string]string{
		"a.yaml": named("a"), ".xmcplint.yaml": "listeners: [{file: a.yaml, slug: one}, {file: a.yaml, slug: two}]",
	})
	e.open("a.yaml", named("a"))
	e.expectLenses("a.yaml", "3: one_a: published", "3: two_a: published")
}

func TestAConfigInAFolderOfItsOwn(t *testing.T) {
	e := startEditor(t, map[string]string{
		"a/a.yaml": named("a"), "b.yaml": named("b"), "ci/.xmcplint.yaml": "listeners: [{file: ../a/a.yaml, slug: s}]",
	})
	e.open("a/a.yaml", named("a"))
	e.open("b.yaml", named("b"))
	e.expectLenses("b.yaml", "3: b_b: published")
	e.edit("a/a.yaml", textEdit{textRange{position{5, 18}, position{5, 19}}, "c"})
	e.expectLenses("b.yaml", "3: b_b: published")
	e.expectLenses("a/a.yaml", "3: s_c: published")
}

func TestAMistakeInTheSettingsGivesNoVerdictAndNoFix(t *testing.T) {
	fixable := strings.Replace(named("a"), "x-mcp-name", "operationId", 1)
	for _, c := range []struct{ settings, mistake, name, text string }{
		{".xmcplint.yaml", "rules: [", "a.yaml", fixable},
		{".xmcplint.yaml", "listners: []", "a.yaml", fixable},
		{".xmcplint.yaml", "listners: []", "function_app.py", functionApp},
		{".xmcplint.gateway.yaml", "[", "a.yaml", fixable},
	} {
		texts := map[string]string{".xmcplint.yaml": "", "host.json": host, c.name: c.text}
		texts[c.settings] = c.mistake
		e := startEditor(t, texts)
		e.open(c.name, c.text)
		if got := (<-e.published).Diagnostics; len(got) != 1 || !strings.Contains(got[0].Message, c.settings) {
			t.Errorf("%v: got %+v", c, got)
		}
		e.expectLenses(c.name)
		var actions []codeAction
		if e.call("textDocument/codeAction", e.about(c.name, "", `, "context": {"only": ["source"]}`), &actions); len(actions) > 0 {
			t.Errorf("%v: got %+v", c, actions)
		}
	}
}

func TestADeletedFolderEndsItsCollisions(t *testing.T) {
	watcher := call(1, "initialize", `{"capabilities": {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}}`)
	sent, _ := session(t, git.Disk(), watcher+notification("initialized", "{}")+end)
	if got := string(encode(sent)); !strings.Contains(got, `{"globPattern":"**/*","kind":5}`) {
		t.Errorf("folders are not watched: %s", got)
	}

	e := startEditor(t, map[string]string{"old/s.yaml": named("a"), "s.yaml": named("a")})
	e.open("s.yaml", named("a"))
	e.expectLenses("s.yaml", "3: s_a: dropped (duplicate-name)")
	old := filepath.Join(e.folder, "old")
	if err := os.RemoveAll(old); err != nil {
		t.Fatal(err)
	}
	e.notify("workspace/didChangeWatchedFiles", fmt.Sprintf(`{"changes": [{"uri": %q, "type": 3}]}`, uriOf(old)))
	e.expectLenses("s.yaml", "3: s_a: published")
}
