package rules

import (
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/grammar"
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

´--fix´ writes the name that the tool has now into ´x-mcp-name´. For an operation that is dropped, it writes the name
that the tool would have.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		pins := newPinner(l, mapper.NameKey)
		for _, op := range l.Operations {
			if op.NameFrom == mapper.NameKey {
				continue
			}
			p := problem(op.NameAt, "", "x-mcp-name is missing, so the name comes from the "+string(op.NameFrom),
				"set x-mcp-name, so that the name doesn't change by accident")
			// A dropped operation keeps its name too, since its last version may be live.
			if !slices.Contains(op.Codes(), mapper.AmbiguousName) && !mayHaveLostItsID(op) {
				p.Fix = autofix.NewSafe("keep the current name in x-mcp-name", pins.pin(op, l.Profile.Sanitize(op.NameBase)))
			}
			p.Details = op.Node
			pass.Report(p, &op.Tool)
		}
	},
})

// mayHaveLostItsID holds while an operationId is misspelt or indented too far. The live tool may be named after it.
func mayHaveLostItsID(op *mapper.Operation) bool {
	if op.Node.Get("operationId").Scalar() != "" {
		return false
	}
	for key, value := range op.Node.Members() {
		if grammar.MeantName(key.Text, []string{"operationId"}) != "" || value.Get("operationId") != nil ||
			strings.Contains(value.Scalar(), "operationId") {
			return true
		}
	}
	return false
}
