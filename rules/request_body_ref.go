package rules

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.RequestBodyRef),
	Severity: lint.Warning,
	Basis:    lint.NSwag,
	Summary:  "The request body is a $ref, which the gateway may not follow.",
	Doc: `
NSwag before 14.2 can't read the target of ´requestBody: {$ref: …}´. Later versions can, but only through a separate
property that the gateway may not use. So the gateway may follow the reference, drop the operation, or publish it
without its body. A ´$ref´ to a schema inside the body is fine.

## How to fix it

Write the request body in the operation. Its schema can still be a ´$ref´.

´--unsafe-fixes´ copies the request body into the operation. The original stays, for other operations.` + calibrateHint,
	HasRepairs: true,
	OnListener: repairs(mapper.RequestBodyRef, func(r repairable, p *lint.Problem) {
		p.Help = "copy the request body here; its schema can still be a $ref"
		body, isReference := r.Details.(mapper.ReferencedBody)
		if isReference && !slices.ContainsFunc(r.affected(), bodyNeedsRedesign) {
			change, obstacle := r.Inline(body.RequestBody.Value)
			offer(p, "copy the request body here", change, obstacle)
		}
	}),
})
