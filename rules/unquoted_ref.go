package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/rules/internal/mistakes"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.UnquotedRef),
	Severity: lint.Error,
	Basis:    lint.NSwag,
	Summary:  "An unquoted $ref is read as a comment.",
	Doc: `
In YAML, a ´#´ after a space starts a comment, so ´$ref: #/components/…´ is a ´$ref´ with no value. NSwag loads it as an
empty schema, parameter or body.

## How to fix it

Put the reference in quotes.

´--unsafe-fixes´ adds the quotes.`,
	OnListener: reasons(mapper.UnquotedRef, func(c cause, p *lint.Problem) {
		p.Help, p.Outcome = "put the reference in quotes", outcomes[mistakes.Arguments]
		p.Fix = autofix.NewCorrection(p.Help, edit.Uncomment(c.doc, c.Details.(mapper.CommentedRef).Ref, c.At))
	}),
})
