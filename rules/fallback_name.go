package rules

import (
	"slices"
	"sync"

	"xmcplint/lint"
	"xmcplint/lint/optin"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       "fallback-name",
	Severity: lint.Warning,
	Basis:    lint.Manual,
	Summary:  "The tool's name is not set with x-mcp-name.",
	Doc: `
Without it, the name comes from ´operationId´, or from the method and path, and changes when they do. The manual's
checklist asks for an explicit name.

## How to fix it

Add ´x-mcp-name´. If agents already use the tool, write its present name without the slug.

´--fix´ writes the name that the tool has now into ´x-mcp-name´. An operation that is dropped gets the
readable name that ´xmcplint enable´ would give it.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		pins := newPinner(l, mapper.NameKey)
		namer := sync.OnceValue(func() *optin.Namer { return optin.NewNamer(l, nil) })
		for _, op := range l.Operations {
			if op.NameFrom == mapper.NameKey {
				continue
			}
			p := problem(op.NameAt, "", "x-mcp-name is missing, so the name comes from the "+string(op.NameFrom),
				"set x-mcp-name, so that the name doesn't change by accident")
			switch {
			case mayBeRenamed(l, op):
				name := namer().Free(op.Origin, op.Node, op.Name)
				namer().Take(name)
				p.Fix = lint.SafeFix("write a readable name in x-mcp-name", pins.pin(op, name))
			case !slices.Contains(op.Codes(), mapper.AmbiguousName):
				p.Fix = lint.SafeFix("keep the current name in x-mcp-name", pins.pin(op, l.Profile.Sanitize(op.NameBase)))
			}
			p.Details = op.Node
			pass.Report(p, &op.Tool)
		}
	},
})

// mayBeRenamed holds for an operation that no agent can be calling. The tools of a document that is
// rejected may well be live from its last version, and a new name for a reserved one would publish it.
func mayBeRenamed(l *mapper.MappedListener, op *mapper.Operation) bool {
	return op.Verdict == mapper.Dropped && l.Loads() && !l.KeepsDroppedNames() && !mapper.IsReserved(op.Name)
}
