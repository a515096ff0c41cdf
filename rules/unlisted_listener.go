package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "unlisted-listener",
	Severity: lint.Error,
	Basis:    lint.Advice,
	Summary:  "A document opts operations in, but the config neither lists nor excludes it.",
	Doc: `
When the config lists listeners or apps, xmcplint still searches for other documents, so that a new listener is checked
from its first commit. But the slug of such a listener is only a guess, so its tool names and name collisions may be
wrong.

## How to fix it

Add the document to ´listeners´ with its slug. If it is not on the gateway, such as a draft or a test file, add it to
´exclude´. A file that you name on the command line is not reported.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if !pass.Unlisted {
			return
		}
		// A document that can't be read is reported at its start: the search saw MCP annotations in its text.
		at := l.Document.Range(0, 0)
		if operations := l.OptedIn(); len(operations) > 0 {
			at = operations[0].At
		} else if l.Document.Err == nil {
			return
		}
		cause := "the config does not list this listener, so its slug " + wording.Quote(l.Slug) + " is only a guess"
		const advice = "add the file to listeners in .xmcplint.yaml with its slug, or to exclude if it is not on the gateway"
		pass.Report(problem(at, "", cause, advice))
	},
})
