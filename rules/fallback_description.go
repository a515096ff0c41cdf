package rules

import (
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

var _ = register(&lint.Rule{
	ID:       "fallback-description",
	Severity: lint.Warning,
	Basis:    lint.Manual,
	Summary:  "The tool's description is not set with x-mcp-description.",
	Doc: `
An agent reads the description to decide whether to call the tool, and the manual's checklist asks for an explicit
one. xmcplint assumes that the gateway falls back on ´summary´, then ´description´, then the method and path.

## How to fix it

Add ´x-mcp-description´. Say what the tool does and when to call it.

´--fix´ copies the text that the tool has now into ´x-mcp-description´, unless that text has a problem of its own.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		pins := newPinner(l, mapper.DescriptionKey)
		for _, op := range l.Operations {
			if op.DescriptionFrom == mapper.DescriptionKey {
				continue
			}
			consequence := ", so agents probably read the " + string(op.DescriptionFrom)
			p := problem(op.DescriptionAt, "", "x-mcp-description is missing"+consequence,
				"set x-mcp-description to say what the tool does and when to call it")
			if value := op.Node.Get(mapper.DescriptionKey); value.IsContainer() {
				p = problem(l.Document.Span(value), "not text",
					"x-mcp-description is "+value.Kind.String()+consequence, "put the text in quotes")
			} else if isWorthCopying(l.Document, op) {
				p.Fix = autofix.NewSafe("copy the description to x-mcp-description", pins.pin(op, op.Description))
			}
			p.Details = op.Node
			pass.Report(p, &op.Tool)
		}
	},
})

// isWorthCopying is false for a text that another rule would report in its new place, or would stop reporting.
func isWorthCopying(doc *document.Document, op *mapper.Operation) bool {
	mayBeRejected := doc.Format == document.YAML &&
		strings.ContainsFunc(op.Description, func(r rune) bool { return nswag.IsWide(r) || nswag.IsControl(r) })
	return op.DescriptionFrom != mapper.FromMethodAndPath && IsUsefulDescription(&op.Tool) && !mayBeRejected &&
		truncation(doc, op.Node.Folded(string(op.DescriptionFrom))) == nil
}
