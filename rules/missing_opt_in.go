package rules

import (
	"cmp"
	"sync"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/rules/internal/nearmiss"
)

var _ = register(&lint.Rule{
	ID:       "missing-opt-in",
	Severity: lint.Warning,
	Basis:    lint.Manual,
	Summary:  "An operation looks as if it should be a tool, but has no x-mcp-enabled.",
	Doc: `
´x-mcp-name´ and ´x-mcp-description´ do nothing until the operation is opted in. Neither do the annotations of other
products, such as ´x-mcp-tool´.

A handler alone is not reported, because every operation of a listener has one.

## How to fix it

Add ´x-mcp-enabled: true´ to the operation, or ´x-mcp-enabled: false´ if it should not be a tool.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		merges := nearmiss.Merges{}
		hasStrayOptIn := sync.OnceValue(func() map[*document.Node]bool { return withStrayOptIn(l) })
		for _, op := range l.Declared {
			if op.Node.Get(mapper.EnabledKey) != nil {
				continue
			}
			annotation := cmp.Or(op.Node.Member(mapper.NameKey), op.Node.Member(mapper.DescriptionKey), nearmiss.ToolMarker(op.Node))
			// Other rules report a flag that is misspelt, merged or misplaced.
			if annotation.Key == nil || nearmiss.Misspelling(op.Node, mapper.EnabledKey).Key != nil ||
				nearmiss.NestedOptIn(op.Node).Key != nil || merges.Member(op.Node, mapper.EnabledKey).Key != nil ||
				hasStrayOptIn()[op.Node] {
				continue
			}
			p := problem(l.Document.Span(annotation.Key), "", annotation.Key.Text+" is set, but x-mcp-enabled is missing",
				"add x-mcp-enabled: true, or false if it should not be a tool")
			p.Outcome = isNotPublished
			pass.Report(p, subjects(l, op)...)
		}
	},
})

func withStrayOptIn(l *mapper.MappedListener) map[*document.Node]bool {
	operations := map[*document.Node]bool{}
	for _, stray := range nearmiss.Strays(l, mapper.EnabledKey) {
		for _, op := range stray.Meant {
			operations[op.Node] = true
		}
	}
	return operations
}
