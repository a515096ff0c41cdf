package rules

import (
	"errors"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/rules/internal/repair"
)

var _ = register(&lint.Rule{
	ID:       string(mapper.ComposedSchema),
	Severity: lint.Warning,
	Basis:    lint.Assumed,
	Summary:  "The input uses allOf, oneOf or anyOf.",
	Doc: `
The manual doesn't mention these keywords. NSwag shows ´allOf: [A, B]´ with no type and with only B's properties, so
the gateway may drop the tool or lose arguments. The preview merges ´allOf´, shows "X or null" as X, and leaves out
other branches of ´oneOf´ and ´anyOf´. A single ´$ref´ in one of them, with no type or properties beside it, is just
that ´$ref´ and is not reported.

## How to fix it

Write one flat schema with a single type. If ´oneOf´ is a real choice, make one operation for each branch, or make the
branches optional properties.

´--unsafe-fixes´ merges ´allOf´ into one schema with all its constraints and descriptions, and writes "X or null" as a
nullable X. A derived C# class, in which each member has ´additionalProperties: false´, becomes one closed object.
Where the result would otherwise not allow exactly the same values, the help says why.` + calibrateHint,
	HasRepairs: true,
	OnListener: repairs(mapper.ComposedSchema, func(r repairable, p *lint.Problem) {
		p.Help = "write one flat schema with a single type"
		if composition, isComposition := r.Details.(mapper.Composition); isComposition {
			offerFlattening(r, composition.Schema, p)
		}
	}),
})

func offerFlattening(r repairable, s *mapper.Schema, p *lint.Problem) {
	if s.Node == nil {
		return
	}
	change, obstacle := r.Flatten(s.Node)
	if errors.Is(obstacle, repair.ErrAlternatives) {
		p.Help += "; for alternatives, use separate optional properties"
		p.Recipe = bundle.KeepFirstBranch
		return
	}
	offer(p, "write one flat schema", change, obstacle)
}
