package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.NonJSONBody),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "The request body is not application/json.",
	Doc: `
The gateway reads only ´application/json´. It doesn't read types that end in ´+json´, ´*/*´, forms, or Swagger 2's
´formData´ parameters.

## How to fix it

Accept ´application/json´ with an object schema. If the handler needs a form or a file, remove ´x-mcp-enabled´.`,
	OnListener: reasons(mapper.NonJSONBody, help("accept application/json with an object schema, or remove x-mcp-enabled")),
})
