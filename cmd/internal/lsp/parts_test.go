package lsp

import (
	"strings"
	"testing"
)

const (
	splitRoot = "openapi: 3.0.3\npaths:\n  /a: {$ref: item.yaml}\n"
	splitItem = `get:
  x-mcp-enabled: true
  x-mcp-name: a
  x-mcp-description: Reads a, in full.
  x-operation-handler: {name: H}
  parameters: [{$ref: query.yaml}]
  responses: {}
put: {responses: {}}
`
	splitQuery = "name: q\nin: query\nschema: {type: bool}\n"
)

func TestThePartsOfABundledListener(t *testing.T) {
	e := startEditor(t, map[string]string{
		"api.yaml": splitRoot, "item.yaml": splitItem, "query.yaml": splitQuery,
		".xmcplint.yaml": "listeners: [{file: api.yaml, slug: s, bundle: true}]",
	})
	e.open("query.yaml", splitQuery)
	e.await("query.yaml", "unsupported-type@2:9")
	e.open("api.yaml", splitRoot)
	e.await("api.yaml", "unsupported-type@0:0")
	e.open("item.yaml", splitItem)
	e.await("item.yaml", "unsupported-type@5:22")
	e.edit("query.yaml", textEdit{textRange{position{2, 15}, position{2, 19}}, "boolean"})
	e.await("api.yaml", "")

	var onGet, onPut hover
	e.call("textDocument/hover", e.about("item.yaml", "", `, "position": {"line": 3, "character": 5}`), &onGet)
	e.call("textDocument/hover", e.about("item.yaml", "", `, "position": {"line": 7, "character": 8}`), &onPut)
	if !strings.Contains(onGet.Contents.Value, "q: boolean") || onPut.Contents.Value != "" {
		t.Errorf("got %q and %q", onGet.Contents.Value, onPut.Contents.Value)
	}
}

func TestAPartIsNotCheckedAsAListener(t *testing.T) {
	e := startEditor(t, map[string]string{"api.yaml": splitRoot, "item.yaml": splitItem, "query.yaml": splitQuery})
	e.open("item.yaml", splitItem)
	e.await("item.yaml", "")
}

func TestAnUnsavedPartIsCheckedWithItsListener(t *testing.T) {
	const part = "name: q\nin: query\nschema: {type: bool}\n"
	source := "# The source.\n\n" + named("a") + "      parameters: [{$ref: part.yaml}]\n"
	e := startEditor(t, map[string]string{
		"a.yaml": source, "part.yaml": part, ".xmcplint.yaml": "listeners: [{file: a.yaml, slug: s, bundle: true}]",
	})
	e.open("part.yaml", strings.Replace(part, "bool", "string", 1))
	e.await("part.yaml", "")
	e.edit("part.yaml", textEdit{textRange{position{2, 15}, position{2, 21}}, "file"})
	e.await("part.yaml", "unsupported-type@2:9")
	e.open("a.yaml", source)
	var h hover
	e.call("textDocument/hover", e.about("a.yaml", "", `, "position": {"line": 5, "character": 5}`), &h)
	if !strings.Contains(h.Contents.Value, "`s_a`: **dropped**") {
		t.Errorf("got %s", h.Contents.Value)
	}
}

func TestASharedPartShowsWhatEachListenerMakesOfIt(t *testing.T) {
	item := strings.Replace(splitItem, "  parameters: [{$ref: query.yaml}]\n", "", 1)
	e := startEditor(t, map[string]string{
		"a.yaml": splitRoot, "b.yaml": named("a") + "  /b: {$ref: item.yaml}\n", "item.yaml": item,
		".xmcplint.yaml": "listeners: [{file: a.yaml, slug: a, bundle: true}, {file: b.yaml, slug: b, bundle: true}]",
	})
	e.open("item.yaml", item)
	e.await("item.yaml", "duplicate-name@2:2")
	e.expectLenses("item.yaml", "0: a_a: published", "0: b_a: dropped (duplicate-name)", "6: "+offer+" of a v1")
}

func TestAPartOutsideTheFolderOfItsConfig(t *testing.T) {
	source := named("a") + "      parameters: [{$ref: ../common/query.yaml}]\n"
	e := startEditor(t, map[string]string{
		".git/HEAD": "", "common/query.yaml": splitQuery,
		"team/a.yaml": source, "team/.xmcplint.yaml": "listeners: [{file: a.yaml, slug: s, bundle: true}]",
	})
	e.open("common/query.yaml", splitQuery)
	e.open("team/a.yaml", source)
	e.await("query.yaml", "unsupported-type@2:9")
	e.edit("common/query.yaml", textEdit{textRange{position{2, 15}, position{2, 19}}, "boolean"})
	e.expectLenses("team/a.yaml", "3: s_a: published")
}

func TestAnUnsavedReferenceMakesAFileAPart(t *testing.T) {
	e := startEditor(t, map[string]string{
		"a.yaml": named("a"), "query.yaml": splitQuery, ".xmcplint.yaml": "listeners: [{file: a.yaml, slug: s, bundle: true}]",
	})
	e.open("query.yaml", splitQuery)
	e.open("a.yaml", named("a"))
	e.expectLenses("a.yaml", "3: s_a: published")
	e.edit("a.yaml", textEdit{textRange{position{9, 0}, position{9, 0}}, "      parameters: [{$ref: query.yaml}]\n"})
	e.await("query.yaml", "unsupported-type@2:9")

	// It stays one through a syntax error.
	e.edit("query.yaml", textEdit{textRange{position{2, 15}, position{2, 20}}, "boolean"})
	e.expectLenses("a.yaml")
	e.edit("query.yaml", textEdit{textRange{position{2, 22}, position{2, 22}}, "}"})
	e.expectLenses("a.yaml", "3: s_a: published")
}

func TestAPartThatIsBrokenWhenItIsOpened(t *testing.T) {
	broken := strings.Replace(splitQuery, "bool}", "boolean", 1)
	e := startEditor(t, map[string]string{
		"api.yaml": splitRoot, "item.yaml": splitItem, "query.yaml": broken,
		".xmcplint.yaml": "listeners: [{file: api.yaml, slug: s, bundle: true}]",
	})
	e.open("query.yaml", broken)
	if got := (<-e.published).Diagnostics; len(got) != 1 || got[0].Code != "unreadable-document" {
		t.Errorf("got %+v", got)
	}
	e.open("item.yaml", splitItem)
	e.expectLenses("item.yaml")
	e.edit("query.yaml", textEdit{textRange{position{2, 22}, position{2, 22}}, "}"})
	e.expectLenses("item.yaml", "0: s_a: published", "7: "+offer)
}
