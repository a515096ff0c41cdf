package loadable_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/rules"
)

// fixed returns a document after all fixes of the two rules, and fails if an offered fix is not applied.
func fixed(t interface{ Fatalf(string, ...any) }, name, text string) string {
	severities := map[string]lint.Severity{}
	for _, rule := range rules.All() {
		if rule.ID != "document-rejected" && rule.ID != "nswag-version" {
			severities[rule.ID] = lint.Off
		}
	}
	project := lint.Project{
		Files:    []lint.File{{Name: name, Slug: "depot", Content: []byte(text)}},
		Settings: lint.Settings{Severities: severities},
	}
	offered := false
	for _, finding := range rules.Check(project).Findings {
		offered = offered || finding.Fix != nil
	}
	project.Fixes = autofix.AllKinds
	result := rules.Check(project)
	rewrite := result.Listeners[0].Rewrite
	if len(result.Failures) > 0 || offered != (rewrite != nil) {
		t.Fatalf("a fix is offered: %v, applied: %v, failures: %v\n%s", offered, rewrite != nil, result.Failures, text)
	}
	if rewrite == nil {
		return text
	}
	return rewrite.Text
}

func loadsEverywhere(name, text string) bool {
	return nswag.Load(document.Parse(name, []byte(text))).LoadsIn(nswag.AllReleases)
}

// Each document in the archive is followed by what the fixes must make of it.
func TestFixedDocuments(t *testing.T) {
	archive, err := txtar.ParseFile("../../../testdata/nswag/fixes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		name, before, want := archive.Files[i].Name, string(archive.Files[i].Data), string(archive.Files[i+1].Data)
		for _, lineEnd := range []string{"\n", "\r\n"} {
			got := fixed(t, name, strings.ReplaceAll(before, "\n", lineEnd))
			if got != strings.ReplaceAll(want, "\n", lineEnd) || !loadsEverywhere(name, got) {
				t.Errorf("%s with %q: got\n%s", name, lineEnd, got)
			}
		}
	}
}

const optedIn = "openapi: 3.0.3\npaths:\n  /a: {get: {x-mcp-enabled: true, responses: {}}}\n"

func TestFaultsWithoutAClearRemedyStay(t *testing.T) {
	schema := func(keywords string) string { return "components: {schemas: {Crate: {" + keywords + "}}}" }
	for _, rest := range []string{
		schema("minimum: 1e30"),
		schema("maximum: -1e30"),
		schema("minLength: 3000000000"),
		schema("maxLength: 1.5"),
		schema("enum: [📦]"),
		schema(`default: "a\x01"`),
		schema("pattern: 📦"),
		schema("properties: {📦: {}}"),
		schema("properties: {description: {const: 📦}, example: {default: 📦}}"),
		schema("description: 𠮷田"),
		schema("x-mcp-name: 📦"),
		schema("discriminator: {mapping: {a: Absent}}"),
		schema(`$ref: "#/components/schemas/Absent"`),
		schema(`$ref: "other.yaml#/Crate"`),
		`components: {schemas: {A+B: {}, C: {discriminator: {propertyName: a}, oneOf: [$ref: "#/components/schemas/A+B"]}}}`,
		"  x-mcp-enabled: true",
		"---\nmore: text",
	} {
		text := optedIn + rest + "\n"
		if got := fixed(t, "a.yaml", text); got != text || loadsEverywhere("a.yaml", text) {
			t.Errorf("%s: got\n%s", rest, got)
		}
	}
}

func TestInvisibleCharacters(t *testing.T) {
	for before, want := range map[string]string{
		"x-a: It\u0092s\x1b here\n":     "x-a: Its here\n",
		"x-a: \"a\\u2028b\"\n":          "x-a: \"a b\"\n",
		"x-a: |\n  \n  text\n":          "x-a: |\n\n  text\n",
		"x-a: [1]\n\t\n\t# c\nx-b: 2\n": "x-a: [1]\n\n# c\nx-b: 2\n",
		"x-a: a 👩\u200d⚕\ufe0f b ❤\n":   "x-a: a b ❤\n",
		"x-a: 1\n---\n\n":               "x-a: 1\n",
	} {
		if got := fixed(t, "a.yaml", optedIn+before); got != optedIn+want || !loadsEverywhere("a.yaml", got) {
			t.Errorf("%q: got %q", before, strings.TrimPrefix(got, optedIn))
		}
	}
}

func TestOnlyTheInputOfAToolIsClosed(t *testing.T) {
	const start = `openapi: 3.0.3
paths:
  /a:
    post:
      x-mcp-enabled: true
      requestBody: {content: {application/json: {schema: {properties: {item: {$ref: "#/components/schemas/Input"}}}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Reply"}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Other"}}}}
      responses: {}
components:
  schemas:
`
	const misplaced, closed, open = "{properties: {id: {}, additionalProperties: false}}",
		"{additionalProperties: false, properties: {id: {}}}", "{properties: {id: {}}}"
	schemas := func(input, others string) string {
		return start + "    Input: " + input + "\n    Reply: " + others + "\n    Other: " + others + "\n"
	}
	if got := fixed(t, "a.yaml", schemas(misplaced, misplaced)); got != schemas(closed, open) || !loadsEverywhere("a.yaml", got) {
		t.Errorf("got\n%s", got)
	}
}
