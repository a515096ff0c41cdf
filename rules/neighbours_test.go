package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"xmcplint/lint"
	"xmcplint/mapper/mappertest"
	"xmcplint/rules"
)

const sharedSchemas = 5

func drawReference(t *rapid.T) string {
	return fmt.Sprintf(`{$ref: "#/components/schemas/S%d"}`, rapid.IntRange(0, sharedSchemas-1).Draw(t, "target"))
}

func drawObject(t *rapid.T) string {
	var properties []string
	names := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"id", "code", "a", "b"}), 1, 3, rapid.ID).Draw(t, "names")
	for _, name := range names {
		ref := drawReference(t)
		schemas := []string{
			"{type: string}", "{type: string}", "{type: int}", "{}", "{type: integer, default: a}", "{type: array}",
			ref, ref, "{type: array, items: " + ref + "}", "{allOf: [" + ref + ", {minProperties: 1}]}",
		}
		properties = append(properties, name+": "+rapid.SampledFrom(schemas).Draw(t, "schema"))
	}
	return "{type: object, properties: {" + strings.Join(properties, ", ") + "}}"
}

// drawSharingDocument returns operations that share parameters, bodies and schemas. FLAG is where each opts in.
func drawSharingDocument(t *rapid.T) string {
	body := func() string {
		schema := rapid.SampledFrom([]string{drawReference(t), drawObject(t)}).Draw(t, "body")
		return "{content: {application/json: {schema: " + schema + "}}}"
	}
	text := "openapi: 3.0.3\npaths:\n"
	for _, path := range []string{"/a/{id}", "/b"} {
		text += "  " + path + ":\n    parameters: [{name: id, in: path, schema: " + drawReference(t) + "}, {name: code, in: query}]\n"
		for _, method := range []string{"put", "post"} {
			own := rapid.SampledFrom([]string{body(), `{$ref: "#/components/requestBodies/B"}`}).Draw(t, "own")
			text += "    " + method + ": {x-mcp-enabled: FLAG, x-operation-handler: {name: H}, responses: {}, requestBody: " + own + "}\n"
		}
	}
	text += "components:\n  requestBodies: {B: " + body() + "}\n  schemas:\n"
	for i := range sharedSchemas {
		text += fmt.Sprintf("    S%d: %s\n", i, drawObject(t))
	}
	return text
}

// findingsOf writes out all that is shown about one operation.
func findingsOf(result *lint.Result, tool *lint.Tool) string {
	var text strings.Builder
	for _, f := range result.About(tool.Origin) {
		fmt.Fprintln(&text, f.Rule.ID, f.Key, f.At, f.Label, f.Message(), f.Help)
		for _, related := range f.Related {
			fmt.Fprintln(&text, "  and", related.At, related.Label)
		}
		for _, ref := range f.Trail() {
			fmt.Fprintln(&text, "  via", ref.At)
		}
	}
	return text.String()
}

func TestAnOperationsFindingsDoNotDependOnItsNeighbours(t *testing.T) {
	lintText := func(text string, keep lint.Keep) *lint.Result {
		return rules.Check(lint.Project{Files: []lint.File{{Name: "depot.yaml", Content: []byte(text)}}, Keep: keep})
	}
	trails := 0
	mappertest.Check(t, func(t *rapid.T) {
		text := drawSharingDocument(t)
		together := lintText(strings.ReplaceAll(text, "FLAG", "true"), lint.KeepSummaries)
		for i, tool := range together.Summaries() {
			// "no" is as long as true, so nothing moves.
			alone := strings.ReplaceAll(strings.Replace(strings.Replace(text, "FLAG", `"no"`, i), "FLAG", "true", 1), "FLAG", `"no"`)
			want := findingsOf(together, tool)
			trails += strings.Count(want, "  via")
			for _, keep := range []lint.Keep{lint.KeepSummaries, lint.KeepCandidates} {
				if got := findingsOf(lintText(alone, keep), tool); got != want {
					t.Fatalf("%s\nalone:\n%s\nwith its neighbours:\n%s", alone, got, want)
				}
			}
		}
	})
	if trails < 100 {
		t.Errorf("the documents have only %d trails", trails)
	}
}
