package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.AmbiguousName),
	Severity: lint.Warning,
	Basis:    lint.Assumed,
	Summary:  "The tool's name has letters outside ASCII, or no letters at all.",
	Doc: `
The manual says that "non-alphanumeric" characters are replaced. In .NET, that may or may not include ´é´ and ´在´.
xmcplint removes them, which is also what clients need.

## How to fix it

Set ´x-mcp-name´, and use only ASCII letters, digits and underscores.` + calibrateHint,
	OnListener: reasons(mapper.AmbiguousName, help("set x-mcp-name, and use only ASCII letters, digits and underscores")),
})
