package lsp

import "testing"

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
