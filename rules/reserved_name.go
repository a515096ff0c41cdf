package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.ReservedName),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "The tool has the name of a built-in tool.",
	Doc: `
´echo´, ´calculator´ and ´get_time´ are built in. Only the final name counts. So ´x-mcp-name: echo´ under the slug ´orders´
is fine, but ´time´ under the slug ´get´ is not.

## How to fix it

Choose another ´x-mcp-name´, or another slug for the listener.`,
	OnListener: reasons(mapper.ReservedName, help("choose another x-mcp-name")),
})
