package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.BodyParameter),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "A parameter has in: body.",
	Doc: `
The gateway accepts a body only as an OpenAPI 3 ´requestBody´. A Swagger 2 document therefore can't publish a tool
that has a body.`,
	OnListener: reasons(mapper.BodyParameter,
		help("use openapi: 3.0.3, and move the schema to requestBody.content.application/json.schema")),
})
