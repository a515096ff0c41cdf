package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.AmbiguousArgument),
	Severity: lint.Warning,
	Basis:    lint.Assumed,
	Summary:  "The gateway may treat two arguments as one.",
	Doc: `
The manual forbids a parameter and a body property with the same name. It doesn't say whether letter case matters,
whether headers and cookies count, or what happens when one name is in both the path and the query. This rule also
reports a path or query parameter without a name.

## How to fix it

Give each argument a name that differs from the others in more than letter case.` + calibrateHint,
	OnListener: reasons(mapper.AmbiguousArgument, help("give each one a name that differs in more than letter case")),
})
