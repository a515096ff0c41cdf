package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.SchemaTooLarge),
	Severity: lint.Error,
	Basis:    lint.Assumed,
	Summary:  "The input expands to over 100,000 schemas, or over 32 MiB.",
	Doc: `
References are inlined, so a few schemas that each use the next one several times grow very quickly. The manual states
no limit. xmcplint assumes this one because no client could accept such a tool.

## How to fix it

Give the operation a smaller schema of its own, with only what an agent must send.`,
	OnListener: reasons(mapper.SchemaTooLarge,
		help("give the operation a smaller schema of its own, with only what an agent must send")),
})
