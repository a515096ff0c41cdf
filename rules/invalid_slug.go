package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "invalid-slug",
	Severity: lint.Warning,
	Basis:    lint.Manual,
	Summary:  "The listener's slug has characters other than lower-case letters.",
	Doc: `
The vendor's page "Setting Up the HTTP Service" (for V9.2 to V9.8) allows only lower-case letters in a slug. Every
tool's name starts with the slug, so with a slug such as ´order-service´ the previewed names probably can't exist.

## How to fix it

The usual cause is a slug that is guessed from a file's name. Give the slug that the listener has on the gateway, with
´--slug´ or in the config. If your gateway does allow the slug, turn this rule off.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if len(l.Operations) == 0 || mapper.IsValidSlug(l.Slug) {
			return
		}
		cause := "the slug " + wording.Quote(l.Slug) + ` probably can't exist, so the tool names may be wrong: ` +
			`the vendor's page "Setting Up the HTTP Service" allows only lower-case letters`
		const advice = "give the slug that the listener has on the gateway, with --slug or in .xmcplint.yaml"
		pass.Report(problem(l.Document.Span(l.Document.Root), l.Slug, cause, advice))
	},
})
