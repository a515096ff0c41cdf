package enable_test

import (
	"strings"
	"testing"

	"xmcplint/cmd/internal/enable"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

func TestNamesAndDescriptions(t *testing.T) {
	long := strings.Repeat("It reads one crate. ", 30)
	for _, c := range []struct{ members, name, description string }{
		{"operationId: listDomainIDs, summary: Lists them", "list_domain_ids", "Lists them"},
		{"operationId: Crates_GetV2Label, summary: Label, description: Prints it.", "crates_get_v2_label", "Label. Prints it."},
		{"operationId: größe, summary: Get a crate, description: Get a crate by its code.", "get_crates_by_id", "Get a crate by its code."},
		{`operationId: taken, summary: TODO, description: "# Crates\nReads one.\n\nMore."`, "get_crates_by_id", "Reads one."},
		{"summary: Taken.", "get_crates_by_id", "Taken. (GET /api/v2/crates/{id})"},
		{
			"operationId: batchDisassociateApprovalRuleTemplateFromOldRepositories, description: " + long,
			"batch_disassociate_approval_rule_from_old_repositories", strings.TrimSpace(long[:19*20]),
		},
	} {
		content := []byte("openapi: 3.0.3\npaths: {'/api/v2/crates/{id}': {get: {responses: {}, " + c.members + "}}}")
		outcome, err := enable.Apply(enable.Request{
			Listener:   mapper.MapDocument(document.Parse("a.yaml", content), "depot", "v1", mapper.Options{}),
			Read:       func(string) ([]byte, error) { return content, nil },
			Operations: []string{"GET /api/v2/crates/{id}"}, Names: []string{"depot_taken"}, Descriptions: []string{"Taken."},
		})
		if err != nil {
			t.Fatal(err)
		}
		op := document.Parse("a.yaml", outcome.Files[0].After).Root.Get("paths", "/api/v2/crates/{id}", "get")
		name, description := op.Get(mapper.NameKey).Scalar(), op.Get(mapper.DescriptionKey).Scalar()
		if name != c.name || description != c.description {
			t.Errorf("%s\ngot %q, %q", c.members, name, description)
		}
	}
}
