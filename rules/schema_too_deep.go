package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.SchemaTooDeep),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "The input is nested more than 8 levels deep, or is recursive.",
	Doc: `
The depth is the number of objects and arrays on the way down. The input object is level 1, and a scalar adds no level.
The limit is the manual's, and this way of counting is an assumption. A recursive input never ends, so it is always too
deep. Responses don't count.

## How to fix it

Give the request a flatter schema of its own, or end it with a free-form ´{type: object}´. Responses can keep the
original schema.`,
	OnListener: reasons(mapper.SchemaTooDeep, func(c cause, p *lint.Problem) {
		p.Help = "flatten the input"
		if c.Key == "recursive" {
			p.Recipe = bundle.CutRecursion
		}
		if c.listener.Profile.FreeFormObject != mapper.Refuses {
			p.Help += ", or end it with a free-form {type: object}"
		}
		p.Help += "; responses can keep the original schema"
	}),
})
