package rules

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.UnsupportedType),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "A schema in the input has a type that the gateway doesn't support.",
	Doc: `
The types are ´string´, ´integer´, ´number´, ´boolean´, ´array´ and ´object´, in lower case. ´"null"´ is allowed only
together with one of them. Responses don't count.

## How to fix it

Use one of the six types. For a date, write ´type: string´ with ´format: date´.

´--unsafe-fixes´ corrects names such as ´bool´, ´int´ and ´String´.`,
	OnListener: reasons(mapper.UnsupportedType, func(c cause, p *lint.Problem) {
		p.Help = "use " + wording.Choices(mapper.Types)
		unknown, isNamed := c.Details.(mapper.UnknownType)
		switch meant := meantType(unknown.Name); {
		case unknown.Name == "null":
			p.Help = "remove the property, or give it another type together with null"
		case isNamed && meant != "":
			p.Help = "write " + meant
			p.Fix = lint.UnsafeFix(p.Help, edit.Retext(c.doc, unknown.Written, meant))
		}
	}),
})

var typesOfOtherLanguages = map[string]string{
	"bool": "boolean", "int": "integer", "int32": "integer", "int64": "integer", "long": "integer",
	"float": "number", "double": "number", "decimal": "number", "str": "string", "text": "string",
	"list": "array", "dict": "object", "map": "object",
}

// meantType returns the JSON Schema type that a name means, or "".
func meantType(name string) string {
	name = strings.ToLower(name)
	if slices.Contains(mapper.Types, name) {
		return name
	}
	if strings.ContainsAny(name, "[]<>?| ") { // string[] is not a misspelling of string
		return ""
	}
	return cmp.Or(typesOfOtherLanguages[name], wording.Closest(name, mapper.Types))
}
