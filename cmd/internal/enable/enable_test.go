package enable_test

import (
	"strings"
	"testing"

	"xmcplint/cmd/internal/enable"
	"xmcplint/lint"
	"xmcplint/lint/optin"
	"xmcplint/lint/overlay"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/rules"
)

// texts are depot.yaml and, if it has one, its overlay.
type texts map[string]string

const overlayName = "mcp.overlay.yaml"

func (files texts) read(name string) ([]byte, error) { return []byte(files[name]), nil }

func (files texts) check() *lint.Result {
	file := lint.File{Name: "depot.yaml", Content: []byte(files["depot.yaml"])}
	if files[overlayName] != "" {
		file.Bundle = &lint.Bundling{Overlay: overlayName}
		file.ReadPart = func(name string) (*document.Document, error) { return document.Parse(name, []byte(files[name])), nil }
	}
	return rules.Check(lint.Project{Files: []lint.File{file}, Keep: lint.KeepCandidates})
}

func (files texts) request() enable.Request {
	result := files.check()
	return enable.NewRequest(result, result.Listeners[0], files.read)
}

func (files texts) apply(t *testing.T, request enable.Request) {
	t.Helper()
	before := files.check()
	outcome, err := enable.Apply(request)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range outcome.Files {
		files[file.Name] = string(file.After)
	}
	if err := enable.Check(before, files.check(), outcome.Operations); err != nil {
		t.Fatal(err)
	}
}

func TestListGivesTheNamesAndVerdictsThatEnableGives(t *testing.T) {
	const source = `openapi: 3.0.3
paths:
  /a: {get: {operationId: listCrates, responses: {}}, head: {responses: {}}}
  /b: {get: {operationId: listCrates, responses: {}}, put: {operationId: größe, responses: {}}}
  "/it's/\\": {get: {x-mcp-name: Own Name, responses: {}}, put: {operationId: ownName, responses: {}}}`
	for _, withOverlay := range []string{"", string(overlay.Empty(overlayName))} {
		result := texts{"depot.yaml": source, overlayName: withOverlay}.check()
		listed := optin.List(result, result.Listeners[0])
		if len(listed) != 6 {
			t.Fatalf("got %v", listed)
		}
		for _, op := range listed {
			files := texts{"depot.yaml": source, overlayName: withOverlay}
			request := files.request()
			request.Operations, request.Handler = []string{op.Label}, "H"
			files.apply(t, request)
			if tool := files.check().Summaries()[0]; tool.Name != op.Name || tool.Verdict != op.Verdict {
				t.Errorf("%s is listed as %s and %s, but became %s and %s", op.Label, op.Name, op.Verdict, tool.Name, tool.Verdict)
			}
		}
	}
}

func TestANameWinsOverEveryActionOfTheOverlay(t *testing.T) {
	const own = "- {target: \"$.paths['/a'].get\", update: {x-mcp-enabled: true, x-mcp-name: old, x-operation-handler: {name: H}}}\n"
	for actions, want := range map[string]int{
		own: 1,
		own + "- {target: $.paths.*.get, update: {x-mcp-name: later}}\n": 3,
		own + "- {target: \"$..['x-mcp-enabled']\", remove: true}\n":     3,
		"- {target: $.paths.*.get, update: {x-mcp-enabled: true}}\n":     2,
	} {
		files := texts{"depot.yaml": "openapi: 3.0.3\npaths: {/a: {get: {responses: {}}}}", overlayName: "overlay: 1.0.0\nactions:\n" + actions}
		request := files.request()
		request.Operations, request.Name = []string{"GET /a"}, "new"
		files.apply(t, request)
		if tools := files.check().Summaries(); len(tools) != 1 || tools[0].Name != "depot_new" || strings.Count(files[overlayName], "target") != want {
			t.Errorf("got\n%s", files[overlayName])
		}
	}
}

func TestNamesAndDescriptions(t *testing.T) {
	long := strings.Repeat("It reads one crate. ", 30)
	for _, c := range []struct{ members, name, description string }{
		{"operationId: listDomainIDs, summary: Lists them", "list_domain_ids", "Lists them"},
		{"operationId: Crates_GetV2Label, summary: Label, description: Prints it.", "crates_get_v2_label", "Label. Prints it."},
		{"operationId: größe, summary: Get a crate, description: Get a crate by its code.", "get_crates_by_id", "Get a crate by its code."},
		{`operationId: taken, summary: TODO, description: "# Crates\nReads one.\n\nMore."`, "get_crates_by_id", "Reads one."},
		{"operationId: updateSeries, summary: Update series, description: 'Required role: ADMIN'", "update_series", "Update series. Required role: ADMIN"},
		{"operationId: getCrate, summary: getCrate, description: Needs a token.", "get_crate", "Get crate. Needs a token."},
		{"summary: Reads a crate, description: Staff only. Reads a crate.", "get_crates_by_id", "Reads a crate. Staff only. Reads a crate."},
		{"operationId: getCrate, summary: Get crate", "get_crate", "Get crate (GET /api/v2/crates/{id})."},
		{"summary: Taken.", "get_crates_by_id", "Taken. (GET /api/v2/crates/{id})"},
		{
			"operationId: batchDisassociateApprovalRuleTemplateFromOldRepositories, description: " + long,
			"batch_disassociate_approval_rule_from_old_repositories", strings.TrimSpace(long[:19*20]),
		},
	} {
		content := "openapi: 3.0.3\npaths: {'/api/v2/crates/{id}': {get: {responses: {}, " + c.members + "}},\n" +
			"  /other: {get: {x-mcp-enabled: true, x-mcp-name: taken, x-mcp-description: Taken., responses: {}}}}"
		request := texts{"depot.yaml": content}.request()
		request.Operations = []string{"GET /api/v2/crates/{id}"}
		outcome, err := enable.Apply(request)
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
