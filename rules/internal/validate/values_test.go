package validate_test

import (
	"strings"
	"testing"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/rules/internal/validate"
)

func read(text string) *mapper.Schema {
	doc := document.ParseJSON("", []byte(text))
	return mapper.ReadSchema(doc, doc.Root)
}

func TestArgumentsAreCheckedAgainstAdditionalProperties(t *testing.T) {
	input := read(`{"type": "object", "properties": {
		"counts": {"type": "object", "additionalProperties": {"type": "integer"}},
		"closed": {"type": "object", "properties": {"a": {}}, "additionalProperties": false},
		"patterned": {"type": "object", "patternProperties": {"^a": {}}, "additionalProperties": false}}}`)
	for arguments, want := range map[string]string{
		`{"counts": {"a": 1}, "closed": {"a": 1}, "patterned": {"ab": 1}}`: "",
		`{"counts": {"a": "one"}}`: "counts.a: value must be an integer",
		`{"closed": {"b": 1}}`:     `"b"`,
		`{"count": {}}`:            `it has no argument "count"`,
	} {
		err := validate.Arguments(input, document.ParseJSON("", []byte(arguments)).Root)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", arguments, err, want)
		}
	}
}

func TestADefaultIsCheckedAgainstAdditionalProperties(t *testing.T) {
	for value, want := range map[string]int{`1`: 0, `"one"`: 1} {
		s := read(`{"type": "object", "additionalProperties": {"type": "integer"}, "default": {"a": ` + value + `}}`)
		if problems := validate.Values(s); len(problems) != want {
			t.Errorf("%s: got %v", value, problems)
		}
	}
}
