package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.AmbiguousHandler),
	Severity: lint.Warning,
	Basis:    lint.NSwag,
	Summary:  "The handler has a key named type or properties.",
	Doc: `
NSwag reads any extension with one of these keys as a JSON schema. The gateway then gets a schema object instead of
a map, and may not find the ´name´ in it.

## How to fix it

Remove or rename the handler's ´type´ or ´properties´ key.` + calibrateHint,
	OnListener: reasons(mapper.AmbiguousHandler, help("remove or rename that key")),
})
