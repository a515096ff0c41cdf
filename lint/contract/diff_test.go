package contract_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper"
	"xmcplint/mapper/mappertest"
)

func listOf(name string, content []byte) *contract.List {
	project := lint.Project{Files: []lint.File{{Name: name, Slug: "depot", Content: content}}, Keep: lint.KeepMapping}
	return contract.ListOf(lint.Run(nil, project), func(name string) string { return name })
}

// withArgument puts the schema deep in a tool's input.
func withArgument(schema string) *contract.List {
	return listOf("a.yaml", []byte(`{openapi: 3.0.3, paths: {/a: {post: {x-mcp-enabled: true, x-operation-handler: {name: H}, responses: {}, requestBody: {content: {application/json: {schema:
 {type: object, properties: {lines: {type: array, items: {type: object, properties: {p: {`+schema+`}}}}}}}}}}}}}`))
}

func kinds(changes []contract.Change) string {
	var list []string
	for _, c := range changes {
		list = append(list, strings.TrimPrefix(string(c.Kind), "argument-")+map[bool]string{true: "!"}[c.Breaking])
	}
	return strings.Join(list, " ")
}

func TestSchemaChangesAtDepth(t *testing.T) {
	const object, text, number = "type: object, properties: {a: {type: string}", "type: string, ", "type: number, "
	for _, c := range []struct{ old, current, forward, backward string }{
		{"type: string", "type: integer", "retyped!", "retyped!"},
		{"type: number", "type: integer", "retyped!", "widened"},
		{"properties: {a: {type: string}}", object + "}", "", "became-uncertain"},
		{object + "}", object + ", b: {type: string}}", "added", "removed!"},
		{object + "}", object + ", b: {type: string}}, required: [b]", "required!", "removed!"},
		{object + "}", object + "}, required: [a]", "required!", "optional"},
		{text + "enum: [a, b]", text + "enum: [a]", "narrowed!", "widened"},
		{text + "enum: [a, b]", text + "enum: [b, a]", "", ""},
		{text, text + "enum: [a]", "narrowed!", "widened"},
		{text + "maxLength: 9", text + "maxLength: 8", "narrowed!", "widened"},
		{text, text + "minLength: 0", "", ""},
		{text, text + "pattern: a", "narrowed!", "widened"},
		{text + "format: date", text + "format: date-time", "narrowed!", "narrowed!"},
		{text + "description: a", text + "description: b", "reworded", "reworded"},
		{number + "minimum: -1", number + "minimum: 0.5", "narrowed!", "widened"},
		{number + "minimum: 0", number + "minimum: 0, exclusiveMinimum: true", "narrowed!", "widened"},
		{number + "maximum: 1e3", number + "maximum: 1000.0", "", ""},
		{number + "maximum: 9007199254740993", number + "maximum: 9007199254740992", "narrowed!", "widened"},
		{"type: integer, maximum: 9", "type: integer, exclusiveMaximum: 10", "", ""},
		{number + "multipleOf: 0.1", number + "multipleOf: 0.3", "narrowed!", "widened"},
	} {
		old, current := withArgument(c.old), withArgument(c.current)
		forward := contract.Diff(old, current)
		if got, back := kinds(forward), kinds(contract.Diff(current, old)); got != c.forward || back != c.backward {
			t.Errorf("%s to %s: got %q and back %q", c.old, c.current, got, back)
		}
		if len(forward) > 0 && !strings.Contains(forward[0].Message, `"lines[].p`) {
			t.Errorf("%s doesn't name the argument", forward[0].Message)
		}
	}
}

func TestNoFormOrSnapshotOfADocumentDiffersFromIt(t *testing.T) {
	mappertest.Check(t, func(t *rapid.T) {
		forms := mappertest.Draw(t).Forms()
		first := listOf(forms[0].Name, forms[0].Content)
		saved, err := json.Marshal(first.Snapshot())
		if err != nil {
			t.Fatal(err)
		}
		snapshot, err := contract.ReadSnapshot("tools.json", saved)
		if err != nil {
			t.Fatal(err)
		}
		for _, tool := range first.Listed() {
			served, _ := json.Marshal(struct {
				Name        string         `json:"name"`
				Description string         `json:"description"`
				InputSchema *mapper.Schema `json:"inputSchema"`
			}{tool.Name, tool.Description, tool.Input})
			if size := (contract.Sizes{}).Of(tool); size != len(served) {
				t.Fatalf("got %d bytes for %s", size, served)
			}
		}
		for _, form := range forms {
			for _, old := range []*contract.List{first, snapshot} {
				if changes := contract.Diff(old, listOf(form.Name, form.Content)); len(changes) > 0 {
					t.Fatalf("%s\n%v", form.Content, changes)
				}
			}
		}
	})
}

func TestWhatIsNoToolListIsAnError(t *testing.T) {
	for _, text := range []string{``, `{}`, `null`, `"a"`, `{"errors": []}`, `{"tools": null}`, `{"tools": {}}`, `[1]`, `[{"name": "a"}]`,
		`[{"name": "a", "inputSchema": "{"}]`, `{"error": "no", "tools": []}`, `{"success": false, "tools": []}`, `{"formatVersion": 2, "tools": []}`} {
		if list, err := contract.ReadSnapshot("reply.json", []byte(text)); err == nil {
			t.Errorf("%s: got %d tools", text, len(list.Tools))
		}
	}
}

func TestShapesOfAToolList(t *testing.T) {
	const tool = `{"Name": "a", "InputSchema": "{\"Type\": \"object\", \"Properties\": {\"p\": {\"type\": [\"string\", \"null\"]}}}"}`
	for _, shape := range []string{`[%s]`, `{"Tools": [%s]}`, `{"result": {"tools": [%s]}}`, `{"warnings": [], "definitions": [%s], "error": null}`} {
		list, err := contract.ReadSnapshot("reply.json", fmt.Appendf(nil, shape, tool))
		if err != nil || len(list.Tools) != 1 || !list.Tools[0].Input.Properties[0].Schema.Is("string") {
			t.Errorf("%s: got %v, %v", shape, list, err)
		}
	}
}
