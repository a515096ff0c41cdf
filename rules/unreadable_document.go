package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

var _ = register(&lint.Rule{
	ID:       "unreadable-document",
	Severity: lint.Error,
	Basis:    lint.Advice,
	Summary:  "xmcplint can't read the document, although the gateway may.",
	Doc: `
NSwag reads some text that is neither JSON nor YAML, such as JSON with single quotes or unquoted keys. No library
that keeps positions reads it in the same way, so no operation in the file gets a verdict. The same is true for a file
over the size limit, and for a source that [can't be bundled](../bundle.md#what-stops-a-bundle).

## How to fix it

Write standard JSON or YAML, with double quotes around JSON's keys and strings. Make a file that is too large smaller.
For a bundled listener, correct the ´$ref´, part or overlay that the message names.`,
	Typos: lint.TyposAnywhere,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if err := l.Document.Err; err != nil && !err.IsCertain() && err.Cause != document.NotOpenAPI {
			p := problem(err.At, err.Key(), err.Message, err.Help)
			p.Outcome.One, p.AffectsAll = "xmcplint can't read this document, so nothing in it is checked", true
			pass.Report(p)
		}
	},
})
