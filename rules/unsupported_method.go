package rules

import (
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.UnsupportedMethod),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "The operation's method is not GET, POST, PUT, PATCH or DELETE.",
	Doc: `
The gateway skips HEAD, OPTIONS and TRACE. NSwag also lists any unknown key of a path item as an operation, so a
misspelt method is reported here too.

## How to fix it

Use one of these five methods, or remove ´x-mcp-enabled´.`,
	Typos: lint.TyposNearby,
	OnListener: reasons(mapper.UnsupportedMethod, func(c cause, p *lint.Problem) {
		p.Help = "use one of those methods, or remove x-mcp-enabled"
		if method := strings.ToLower(c.Details.(mapper.OtherMethod).Method); !nswag.IsMethod(method) {
			p.Help += wording.Hint(method, nswag.Methods)
		}
	}),
})
