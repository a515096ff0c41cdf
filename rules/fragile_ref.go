package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.FragileRef),
	Severity: lint.Warning,
	Basis:    lint.NSwag,
	Summary:  "The input depends on a $ref that the gateway may not follow.",
	Doc: `
NSwag loads these documents, but then has nothing in place of the reference:

- a parameter or request body behind two ´$ref´s, or a parameter's ´$ref´ to a schema;
- a ´$ref´ inside ´$defs´, an extension, or a section of the other OpenAPI version (´components´ in a document without
  ´openapi: 3.x´). It is never resolved, and fails when it is read;
- a ´$ref´ inside a path item that is itself a ´$ref´.

An http(s) ´$ref´ is reported too, because xmcplint never downloads it.

## How to fix it

Point directly to a target under ´components´ in this document, or copy the target in place of the ´$ref´.

´--unsafe-fixes´ points a parameter's ´$ref´ at its final target, and replaces the other local ones by a copy of theirs.`,
	HasRepairs: true,
	OnListener: repairs(mapper.FragileRef, func(r repairable, p *lint.Problem) {
		p.Help = "point directly to a target under components in this document, or copy the target here"
		ref, isUnfollowed := r.Details.(mapper.UnfollowedRef)
		if !isUnfollowed {
			return
		}
		title, rewrite := "copy the target here", r.Inline
		switch ref.Obstacle {
		case mapper.RemoteTarget:
			return
		case mapper.ParameterBehindTwoRefs:
			title, rewrite = "point directly to the parameter", r.Shorten
		case mapper.TargetIsNoParameter:
			rewrite = r.InlineParameter
		case mapper.UnvisitedPlace:
			if r.listener.Model.Swagger2() && r.doc.Root.Get("swagger") == nil {
				p.Help = "if this is OpenAPI 3, start the document with openapi: 3.0.3; otherwise " + p.Help
				return
			}
			rewrite = r.InlineSchema
		case mapper.BodyBehindTwoRefs, mapper.CopiedPathItem:
		}
		change, obstacle := rewrite(r.Holder(ref.Ref))
		offer(p, title, change, obstacle)
	}),
})
