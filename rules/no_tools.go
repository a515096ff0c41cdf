package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       "no-tools",
	Severity: lint.Warning,
	Basis:    lint.Advice,
	Summary:  "The config lists a listener that opts no operation in.",
	Doc: `
Such a listener passes every check, and ´diff´ has nothing to compare. If its annotations are in an overlay that the config
doesn't name, tools can be lost without a finding.

## How to fix it

Opt operations in with ´xmcplint enable´. If the annotations are in an overlay, name it as the listener's ´overlay´. If the
document is not meant for agents, move it from ´listeners´ to ´exclude´.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if pass.IsListed && l.Document.Err == nil && len(l.OptedIn()) == 0 {
			pass.Report(problem(l.Document.Range(0, 0), "", "the config lists this listener, but it opts no operation in",
				"run xmcplint enable, or name the listener's overlay in the config"))
		}
	},
})
