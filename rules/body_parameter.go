package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.BodyParameter),
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "A parameter has in: body.",
	Doc: `
The gateway accepts a body only as an OpenAPI 3 ´requestBody´. A Swagger 2 document therefore can't publish a tool
that has a body.

## How to fix it

Use OpenAPI 3, and move the parameter's schema to ´requestBody.content.application/json.schema´. In OpenAPI 3,
´--unsafe-fixes´ does that.

For a Swagger 2 document, ´xmcplint bundle FILE -o OUT´ converts it to OpenAPI 3, and leaves the source as it is.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		reasons(mapper.BodyParameter, func(c cause, p *lint.Problem) {
			p.Help = "move the schema to requestBody.content.application/json.schema"
			p.Fix = mistakesOf(pass, l).BodyParameterFix(c.At)
			if bundle.IsSwagger2(c.doc) {
				p.Help = "convert the document to OpenAPI 3 with xmcplint bundle FILE -o OUT, and give OUT to the gateway"
			}
		})(pass, l)
	},
})
