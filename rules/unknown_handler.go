package rules

import (
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "unknown-handler",
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "The handler is not in the list in the config.",
	Doc: `
A tool's handler must exist on the gateway, and no document shows which handlers do. List them under ´handlers´ in
´.xmcplint.yaml´ to have the names checked. Without that list, this rule reports nothing. It doesn't change a verdict.

## How to fix it

Correct the handler's name. If the handler is new, add it to ´handlers´.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		if len(pass.Settings.Handlers) == 0 {
			return
		}
		for _, op := range l.Operations {
			name := op.Handler.Name
			if strings.TrimSpace(name) == "" || pass.Handlers().Has(name) {
				continue
			}
			pass.Report(problem(l.Document.Span(op.Node.Get(mapper.HandlerKey, "name")), name,
				"the handler "+wording.Quote(name)+" is not listed under handlers in the config",
				"correct the name, or add it to handlers"+pass.Handlers().Hint(name)), &op.Tool)
		}
	},
})
