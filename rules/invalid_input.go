package rules

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/rules/internal/validate"
)

var _ = register(&lint.Rule{
	ID:       "invalid-input",
	Severity: lint.Warning,
	Basis:    lint.OpenAPI,
	Summary:  "A parameter or schema of a tool is not valid OpenAPI.",
	Doc: `
NSwag skips what it doesn't know. A misspelt keyword, or a parameter without ´in´, doesn't drop the tool, but agents
never see it. kin-openapi does the checking, and only on tools' inputs. Examples are not checked, and neither are
patterns, since those are .NET regular expressions.

## How to fix it

Correct the keyword, or add the missing field that the message names.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		checker := validate.NewDeclarations(schema.DialectOf(l.Model))
		schemas := newSchemaChecker(pass, func(s *mapper.Schema) []lint.Problem {
			return invalidities(l.Document, checker.Schema(s))
		})
		for _, op := range l.Operations {
			schemas.check(&op.Tool)
			schemas.checkPart(&op.Tool, op.Body)
			for _, parameter := range op.Parameters {
				inPath := slices.ContainsFunc(pathPlaceholders(op.Origin.Path), func(p pathPlaceholder) bool {
					return p.isFilledBy(parameter)
				})
				for _, p := range invalidities(l.Document, checker.Parameter(parameter, inPath)) {
					pass.Report(p, &op.Tool)
				}
			}
		}
	},
})

func invalidities(doc *document.Document, found []validate.Problem) []lint.Problem {
	var problems []lint.Problem
	for _, p := range found {
		problems = append(problems, problem(doc.Span(p.At), p.Key, p.Message, p.Help))
	}
	return problems
}
