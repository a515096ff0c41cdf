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
)

var _ = register(&lint.Rule{
	ID:       "azure-property-type",
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A tool's property has a type that is not JSON Schema's.",
	Doc: `
The host copies ´propertyType´ into the schema unchecked. ´bool´, ´float´ or none at all make the schema invalid, and
´array´ makes one without ´items´. Clients then refuse the tool, or the whole request. For a list, give the type of its
items and set ´isArray´.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		schemas := newSchemaChecker(pass, func(s *mapper.Schema) (findings []lint.Problem) {
			for _, name := range s.Types {
				if !slices.Contains(mapper.Types, name) {
					findings = append(findings, problem(s.At, name, "clients get the type "+wording.Quote(name)+", which JSON Schema doesn't have", "write "+cmp.Or(meantType(name), wording.Choices(mapper.Types))))
				}
			}
			if s.Node.Get("type").Is(document.Null) {
				findings = append(findings, problem(s.At, "null", "a property has no propertyType, so clients get the type null", "write "+wording.Choices(mapper.Types)))
			}
			if clients.ArrayWithoutItems.IsBrokenBy(s) {
				findings = append(findings, problem(s.At, "array", "clients get an array without items", "give the type of the items, and set isArray"))
			}
			return findings
		})
		for _, tool := range app.Tools {
			schemas.check(tool)
		}
	},
})
