package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       "missing-path-parameter",
	Severity: lint.Error,
	Basis:    lint.OpenAPI,
	Summary:  "A placeholder in the path has no parameter.",
	Doc: `
Arguments come from the declared parameters, not from the path. The tool is published, but an agent can't fill in the
placeholder, so its calls fail.

A placeholder such as ´/orders/:id´ or ´/orders/<id>´ is reported too. OpenAPI reads it as plain text, and only knows
´/orders/{id}´. The same is true for a query string, as in ´/orders?page={page}´.

## How to fix it

Add a parameter with ´in: path´ and exactly the placeholder's name. Write the placeholder in braces. Declare a query
parameter with ´in: query´, and leave it out of the path.

´--unsafe-fixes´ corrects the path if the parameter is declared.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		inPaths := pathMistakesOf(pass, l)
		for _, op := range l.Operations {
			for _, m := range inPaths[op].InPath {
				pass.Report(problemOf(m), &op.Tool)
			}
		}
	},
})
