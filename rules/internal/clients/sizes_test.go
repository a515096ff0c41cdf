package clients

import (
	"testing"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

func TestTotalsCoverMapsAndBranches(t *testing.T) {
	doc := document.ParseJSON("", []byte(`{"properties": {"a": {"additionalProperties":
		{"anyOf": [{"enum": [1, 2]}, {"properties": {"b": {"enum": [3]}}}]}}}}`))
	want := totals{properties: 2, enumValues: 3, characters: 5, levels: 3}
	if got := (Sizes{}).of(mapper.ReadSchema(doc, doc.Root)); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
