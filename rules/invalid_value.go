package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/rules/internal/validate"
)

var _ = register(&lint.Rule{
	ID:       "invalid-value",
	Severity: lint.Warning,
	Basis:    lint.OpenAPI,
	Summary:  "A default or enum value doesn't match its own schema, or is listed twice.",
	Doc: `
Agents use defaults and enum values as examples of what to send, and a call with an invalid one fails. kin-openapi
checks the type, the enum and the bounds. Patterns are .NET regular expressions, and are not checked.
It is an error if no value of an ´enum´ fits. Numbers in quotes are reported by ´invalid-input´.

JSON Schema says that the values of an ´enum´ should be unique, and strict validators reject a schema that repeats one.

## How to fix it

Correct the value or the schema, so that they agree. Remove a value that is listed twice.`,
	OnListener: inInputs(func(doc *document.Document, s *mapper.Schema) []lint.Problem {
		return invalidities(doc, validate.Values(s))
	}),
})
