package enable_test

import (
	"testing"

	"xmcplint/cmd/internal/enable"
	"xmcplint/lint"
	"xmcplint/rules"
)

func TestPreviewDescribesEachOperationOnItsOwn(t *testing.T) {
	content := []byte(`openapi: 3.0.3
paths:
  /crates:
    get: {operationId: listCrates, summary: Lists what is in the depot., responses: {}}
    post: {x-mcp-enabled: true, summary: Adds a crate to the depot., responses: {}}
  /boxes:
    get: {summary: Lists what is in the depot., responses: {}}
`)
	result := rules.Check(lint.Project{Files: []lint.File{{Name: "depot.yaml", Content: content}}, Keep: lint.KeepMapping})
	previews := enable.Preview(enable.NewRequest(result, result.Listeners[0], nil))
	for label, want := range map[string][2]string{
		"GET /crates":  {"list_crates", "Lists what is in the depot."},
		"GET /boxes":   {"get_boxes", "Lists what is in the depot."},
		"POST /crates": {"", ""},
	} {
		if got := previews[label]; got.Label != label || got.Name != want[0] || got.Description != want[1] {
			t.Errorf("%s: got %+v", label, got)
		}
	}
}
