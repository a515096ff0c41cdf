package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/rules/internal/mistakes"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.IgnoredRequestBody),
	Severity: lint.Error,
	Basis:    lint.NSwag,
	Summary:  "The document is read as Swagger 2, so the tool is published without its body.",
	Doc: `
NSwag looks for the first ´openapi´ or ´swagger´ key in the document, at any depth. Unless that is ´openapi´ with text
that starts with 3, it reads Swagger 2, where ´requestBody´ means nothing. Agents get a tool that can't send its body.

## How to fix it

Make ´openapi: "3.0.3"´ the first key of the document.

´--unsafe-fixes´ adds it.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		reportMistakes(pass, l, mistakes.MissingVersion)
		reasons(mapper.IgnoredRequestBody, func(_ cause, p *lint.Problem) {
			p.Outcome = lint.Outcome{One: "loses its body arguments", Many: "lose their body arguments"}
			p.Help = `make openapi: "3.0.3" the first key of the document`
		})(pass, l)
	},
})
