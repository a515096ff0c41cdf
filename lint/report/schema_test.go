package report

import (
	"testing"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

func TestTheTreeShowsMapsAndUniqueItems(t *testing.T) {
	doc := document.ParseJSON("", []byte(`{"type": "object", "properties": {"bays": {"type": "object", "additionalProperties":
		{"type": "array", "uniqueItems": true, "maxItems": 3, "items": {"type": "string"}}}}}`))
	const want = "bays: object\n  (any other name): array of string, maxItems 3, uniqueItems\n"
	if got := argumentTree(mapper.ReadSchema(doc, doc.Root), ""); got != want {
		t.Errorf("got\n%s", got)
	}
}
