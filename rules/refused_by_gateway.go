package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.RefusedByGateway),
	Severity: lint.Error,
	Basis:    lint.Observed,
	Summary:  "Your gateway was seen to drop operations like this one.",
	Doc: `
The manual doesn't forbid these, so they are reported only if ´xmcplint calibrate´ saw your gateway drop them: a header
or cookie parameter, a body on GET or DELETE, a nested object without properties, ´null´ in a list of types, and
´x-mcp-enabled´ written as ´True´ or ´TRUE´.

## How to fix it

Remove the header or cookie, or move it to the query if it is not a secret. Use POST for an operation with a body. Give
an object its ´properties´, remove ´null´ from a list of types, and write ´true´ in lower case.`,
	OnListener: reasons(mapper.RefusedByGateway, adviseOnFeature),
})
