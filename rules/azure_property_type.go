package rules

import (
	"cmp"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/clients"
	"xmcplint/rules/internal/mistakes"
)

var _ = register(&lint.Rule{
	ID:       "azure-property-type",
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A tool's argument has a type that JSON Schema doesn't have.",
	Doc: `
The host copies ´propertyType´ into the schema without checking it. A type such as ´bool´ or ´float´, or no type at all,
makes the schema invalid, and ´array´ gives a schema without ´items´. Clients then refuse the tool, or the whole request.

## How to fix it

Use ´string´, ´integer´, ´number´, ´boolean´ or ´object´.

For a list, give the type of its items and set ´isArray´. In Python, ´McpPropertyType.FLOAT´ gives the invalid type
´float´; the type hint ´float´ gives ´number´.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		schemas := newSchemaChecker(pass, invalidPropertyTypes)
		for _, tool := range app.Tools {
			schemas.check(tool)
		}
	},
})

func invalidPropertyTypes(s *mapper.Schema) []lint.Problem {
	var problems []lint.Problem
	check := func(argument string, schema *mapper.Schema) {
		add := func(fault, cause, helpText string) {
			problems = append(problems, problem(schema.At, argument+" "+fault,
				"the argument "+wording.Quote(argument)+cause, helpText))
		}
		for _, name := range schema.Types {
			if !slices.Contains(mapper.Types, name) {
				meant, _ := mistakes.MeantType(name)
				add(name, " has the type "+wording.Quote(name)+", which JSON Schema doesn't have",
					"write "+cmp.Or(meant, wording.Choices(mapper.Types)))
			}
		}
		if schema.Node.Get("type").Is(document.Null) {
			add("null", " has no propertyType, so clients get the type null",
				"set propertyType to "+wording.Choices(mapper.Types))
		}
		if clients.ArrayWithoutItems.IsBrokenBy(schema) {
			add("array", " is an array without the type of its items", "give the type of the items, and set isArray")
		}
	}
	for _, property := range s.Properties {
		// A recursive $ref ends in an empty schema, so this ends too.
		for schema := property.Schema; schema != nil; schema = schema.Items {
			check(property.Name, schema)
		}
	}
	return problems
}
