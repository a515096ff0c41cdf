package rules_test

import (
	"slices"
	"strings"
	"testing"

	"xmcplint/lint"
	"xmcplint/rules"
)

const withoutTypos = `openapi: 3.0.3
info: {title: Depot, version: "1"}
paths:
  /crates:
    post:
      x-mcp-enabled: true
      x-mcp-name: add_crate
      x-mcp-description: Adds a crate to the depot.
      x-operation-handler:
        name: AddCrate
      parameters:
        - name: bay
          in: query
          schema:
            type: string
      responses:
        "200":
          description: OK
`

func withTypos(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(withoutTypos) }

func rulesOf(settings lint.Settings, text string) (ids []string) {
	project := lint.Project{Settings: settings, Files: []lint.File{{Name: "depot.yaml", Content: []byte(text)}}}
	for _, f := range rules.Check(project).Findings {
		if f.Rule.ID != "undescribed-argument" {
			ids = append(ids, f.Rule.ID)
		}
	}
	return ids
}

func TestEachTypoIsOneFindingUnderTheRuleOfItsError(t *testing.T) {
	for text, want := range map[string][]string{
		withTypos("parameters", "paramters"):                           {"typo"},
		withTypos("type:", "tpe:"):                                     {"invalid-input"},
		withTypos("paths", "pths"):                                     {"misplaced-opt-in"},
		withTypos("  name: Add", "name: Add"):                          {"missing-handler"},
		withTypos("responses", "respones"):                             {"document-rejected"},
		withTypos("in: query", "  in: query", "type:", "tpe:"):         {"document-rejected", "invalid-input"},
		withTypos("in: query", "  in: query", "name: Add", "nam: Add"): {"missing-handler", "document-rejected"},
		withTypos("in: query", "  in: query", "x-mcp-n", "  x-mcp-n"):  {"document-rejected", "document-rejected"},
	} {
		if got := rulesOf(lint.Settings{}, text); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v in\n%s", got, want, text)
		}
		if got := fixed("depot.yaml", text, true); got != withoutTypos {
			t.Errorf("got\n%s\nfrom\n%s", got, text)
		}
		if fixed("depot.yaml", text, false) != text {
			t.Errorf("--fix has changed\n%s", text)
		}
	}
}

func TestATypoThatChangesNoToolIsLeftAlone(t *testing.T) {
	text := withTypos("description: OK", "descripton: OK", "in: query", "  in: query")
	if got, want := fixed("depot.yaml", text, true), withTypos("description: OK", "descripton: OK"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestATypoWithTwoCorrectionsHasNoFix(t *testing.T) {
	text := withTypos("post", "pot")
	findings := check("depot.yaml", text).Findings
	if len(findings) != 1 || len(findings[0].Suggestions) != 2 || findings[0].Fix != nil || fixed("depot.yaml", text, true) != text {
		t.Errorf("got %+v", findings)
	}
}

func TestWithoutATyposFindingItsEffectsAreReported(t *testing.T) {
	text := withTypos("parameters", "paramters")
	for _, settings := range []lint.Settings{
		{Ignores: []lint.Ignore{{Rule: "typo"}}},
		{Severities: map[string]lint.Severity{"typo": lint.Off}},
	} {
		if got := rulesOf(settings, text); !slices.Equal(got, []string{"ignored-key"}) {
			t.Errorf("%v %v: got %v", settings.Ignores, settings.Severities, got)
		}
	}
}
