package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.AmbiguousMediaType),
	Severity: lint.Warning,
	Basis:    lint.Assumed,
	Summary:  "The request body is application/json, but not only or not exactly.",
	Doc: `
The manual says that only ´application/json´ is read, and also that any other content type makes an operation
unusable. It doesn't say what happens when a body has both, or has ´application/json; charset=utf-8´.

´--unsafe-fixes´ removes the suffix.`,
	OnListener: reasons(mapper.AmbiguousMediaType, func(c cause, p *lint.Problem) {
		p.Help = "keep one media type, written exactly as application/json"
		if inexact, isInexact := c.Details.(mapper.InexactMediaType); isInexact {
			p.Fix = lint.RepairFix("write application/json", edit.Retext(c.doc, inexact.JSON.Key, mapper.JSONMediaType))
		}
	}),
})
