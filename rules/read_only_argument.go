package rules

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "read-only-argument",
	Severity: lint.Warning,
	Basis:    lint.OpenAPI,
	Summary:  "A required argument is readOnly, so agents must invent a value for it.",
	Doc: `
In OpenAPI, a ´readOnly´ property is set by the server, and ´required´ then applies only to responses. The manual
doesn't mention ´readOnly´, so xmcplint assumes that the gateway makes the property a required argument like any other.

## How to fix it

Give the request its own schema without this property, or remove the property from ´required´.`,
	OnListener: inInputs(func(_ *document.Document, s *mapper.Schema) (problems []lint.Problem) {
		if !slices.ContainsFunc(s.Properties, func(p mapper.Property) bool { return p.Schema.ReadOnly }) {
			return nil
		}
		required := s.RequiredNames()
		for _, property := range s.Properties {
			if property.Schema.ReadOnly && required[property.Name] {
				problems = append(problems, problem(property.At, property.Name,
					"the property "+wording.Quote(property.Name)+" is readOnly and required, so agents must invent a value for it",
					"give the request its own schema without this property, or remove it from required"))
			}
		}
		return problems
	}),
})
