package contract_test

import (
	"fmt"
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
			if size := (mapper.Sizes{}).Of(tool); size != len(served) {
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

func TestWhatIsNotAToolListIsAnError(t *testing.T) {
	for _, text := range []string{``, `{}`, `null`, `"a"`, `{"errors": []}`, `{"tools": null}`, `{"tools": {}}`, `[1]`, `[{"name": "a"}]`,
		`[{"name": "a", "inputSchema": "{"}]`, `{"error": "no", "tools": []}`, `{"success": false, "tools": []}`, `{"formatVersion": 4, "tools": []}`} {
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
