package nswag_test

import (
	"slices"
	"strings"
	"testing"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

func keysOf(text string) []string {
	var keys []string
	for _, fault := range nswag.Load(document.Parse("a.yaml", []byte(text))).Faults {
		keys = append(keys, fault.Key)
	}
	return keys
}

func TestKeysSurviveMovedLinesAndInsertedItems(t *testing.T) {
	moved := strings.NewReplacer(
		"paths:\n", "\n# A comment\npaths:\n",
		"      parameters:\n", "      parameters:\n        - {name: new, in: query}\n",
	).Replace(mistakes)
	before, after := keysOf(mistakes), keysOf(moved)
	if len(before) == 0 || !slices.Equal(before, after) {
		t.Errorf("before: %q\nafter: %q", before, after)
	}
}

func TestKeysDifferBetweenFaults(t *testing.T) {
	const text = `openapi: 3.0.3
info: {}
paths:
  /a:
    get:
      parameters: [{name: a, in: nowhere}, {name: b, in: nowhere}, null, null]
      responses: {}
`
	want := []string{
		"missing-field info title",
		"missing-field info version",
		"wrong-value paths /a get parameters [a] in",
		"wrong-value paths /a get parameters [b] in",
		"wrong-value paths /a get parameters []",
		"wrong-value paths /a get parameters [] #2",
	}
	if got := keysOf(text); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSyntaxErrorKeys(t *testing.T) {
	first, moved, other := keysOf("a: b: c\n"), keysOf("z: 1\n\na: b: c\n"), keysOf("d: e: f\n")
	if len(first) != 1 || !slices.Equal(first, moved) || slices.Equal(first, other) {
		t.Errorf("got %q, %q when moved, and %q for another error", first, moved, other)
	}
}

func TestKindsOfSchemaFaults(t *testing.T) {
	for keyword, want := range map[string]nswag.Kind{
		"maximum: 1.7976931348623157E+308":      nswag.BoundOutOfRange,
		"minimum: -.inf":                        nswag.BoundOutOfRange,
		"exclusiveMaximum: 1e999":               nswag.BoundOutOfRange,
		"maxLength: 4294967295":                 nswag.BoundOutOfRange,
		"maxLength: 10.0":                       nswag.NumberSpelling,
		"maximum: 0xFF":                         nswag.NumberSpelling,
		"exclusiveMinimum: 1e-3":                nswag.NumberSpelling,
		"maxLength: 1.5":                        nswag.WrongValue,
		"multipleOf: 1e30":                      nswag.WrongValue,
		"additionalProperties: False":           nswag.BooleanSpelling,
		"items: true":                           nswag.BooleanSchema,
		"properties: {a: {required: true}}":     nswag.RequiredOnProperty,
		"required: true":                        nswag.WrongValue,
		"discriminator: {mapping: {a: Parcel}}": nswag.BareMappingName,
	} {
		text := "openapi: 3.0.3\ncomponents: {schemas: {Crate: {" + keyword + "}}}"
		if faults := nswag.Load(document.Parse("a.yaml", []byte(text))).Faults; len(faults) != 1 || faults[0].Kind != want {
			t.Errorf("%s: got %v, want %s", keyword, faults, want)
		}
	}
}
