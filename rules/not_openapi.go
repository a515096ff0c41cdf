package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

var _ = register(&lint.Rule{
	ID:       "not-openapi",
	Severity: lint.Error,
	Basis:    lint.Advice,
	Summary:  "A file that is given as a listener is not an OpenAPI document.",
	Doc: `
The command line or the config names a file that has neither OpenAPI's main keys nor an MCP annotation. It may be the
wrong file, or only a part of a split document. It may also hold secrets, so no report quotes it.

A search skips such files without a finding.

## How to fix it

Name or list only a listener's main document. If this is one, give it the keys ´openapi´, ´info´ and ´paths´.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if err := l.Document.Err; err != nil && err.Cause == document.NotOpenAPI {
			p := problem(err.At, "", err.Message, err.Help)
			p.AffectsAll = true
			pass.Report(p)
		}
	},
})
