package bundle_test

import (
	"strings"
	"testing"

	"xmcplint/mapper/document"
)

func textOf(at document.Span) string { return at.Source.Text[at.Start:at.End] }

// In a case without conversions, every key and value must lead to the same text in a source.
func TestEveryKeyAndValueLeadsToItsSource(t *testing.T) {
	for _, format := range formats {
		b := cases(t)["split"].mustBuild(t, format)
		origin, checked := b.Origin(b.Document), 0
		document.Walk(b.Document.Root, func(path document.Path) bool {
			step := path.Last()
			isNamed := path[0].Key.Text == "components" && len(path) <= 3
			for _, n := range []*document.Node{step.Key, step.Value} {
				if !n.IsScalar() || isNamed || strings.HasPrefix(n.Text, "#/") || strings.Contains(n.Text, "\n") {
					continue
				}
				checked++
				if at := origin(b.Document.Span(n)); strings.Trim(textOf(at), `"'`) != n.Text {
					t.Errorf("%s leads to %s: %q", path.Pointer(), place(at), textOf(at))
				}
			}
			return true
		})
		if checked < 50 {
			t.Errorf("only %d were checked", checked)
		}
	}
}

func TestSourceMapSurvivesFixes(t *testing.T) {
	files := sources{
		rootName:    "openapi: 3.0.3\ncomponents:\n  schemas:\n    A:\n      allOf:\n        - $ref: base.yaml\n        - required: [own]\n          properties:\n            own: {type: string}\n",
		"base.yaml": "required: [id]\nproperties:\n  id:\n    type: int\n    description: |\n      one\n      two words\n",
	}
	b := files.mustBuild(t, document.YAML)
	edited := document.Parse(rootName, []byte(`openapi: 3.0.3
components:
  schemas:
    A:
      type: object
      required: [id, own]
      properties:
        id:
          type: int
          description: |
            one
            two words
        own: {type: string}`))
	for _, test := range []struct{ after, text, want string }{
		{"id:", "type: int", "base.yaml:4 type: int"},
		{"id:", "words", "base.yaml:7 words"},
		{"own:", "string", "api.yaml:9 string"},
		{"required", "id", "base.yaml:1 id"},
		{"required", "own", "api.yaml:7 own"},
		{"A:", "object", "api.yaml:4 A"}, // no source has it
	} {
		start := strings.Index(edited.Text, test.after)
		start += strings.Index(edited.Text[start:], test.text)
		at := b.Origin(edited)(edited.Range(start, start+len(test.text)))
		if got := place(at) + " " + textOf(at); got != test.want {
			t.Errorf("%q leads to %q, want %q", test.text, got, test.want)
		}
	}
}

func TestConvertedKeysLeadToSwagger2(t *testing.T) {
	b := sources{rootName: `swagger: "2.0"
paths:
  /a:
    post:
      consumes:
        - application/xml
      parameters:
        - name: q
          in: query
          type: int
        - name: body
          in: body
          schema:
            type: array`}.mustBuild(t, document.JSON)
	op := b.Document.Root.Get("paths", "/a", "post")
	for want, n := range map[string]*document.Node{
		"api.yaml:6":  op.Get("requestBody", "content").Member("application/xml").Key,
		"api.yaml:10": op.Get("parameters").Item(0).Get("schema", "type"),
		"api.yaml:11": op.Member("requestBody").Key,
		"api.yaml:14": op.Get("requestBody", "content", "application/xml", "schema", "type"),
	} {
		if got := place(b.Origin(b.Document)(b.Document.Span(n))); got != want {
			t.Errorf("%s leads to %s, want %s", n.Text, got, want)
		}
	}
}
