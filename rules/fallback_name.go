package rules

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

var _ = register(&lint.Rule{
	ID:       "fallback-name",
	Severity: lint.Warning,
	Basis:    lint.Manual,
	Summary:  "The tool's name is not set with x-mcp-name.",
	Doc: `
Without it the name comes from ´operationId´, or from the method and path, and changes when they do. The manual's
checklist asks for an explicit name.

´--fix´ pins the name that the tool has now.`,
	Run: func(pass *lint.Pass) {
		for l, op := range pass.Operations() {
			if op.NameFrom == mapper.NameKey {
				continue
			}
			f := about(&op.Tool, op.NameAt, "it has no x-mcp-name, so its name comes from its "+op.NameFrom, "set x-mcp-name; the tool is now "+op.Name)
			if !slices.Contains(op.Codes(), mapper.AmbiguousName) {
				f.Fix = lint.SafeFix("pin the name", pin(l.Document, op, mapper.NameKey, mapper.Sanitize(op.NameBase)))
			}
			pass.Report(f)
		}
	},
})

// pin sets an annotation, unless its author has tried to: then the value to keep is theirs.
func pin(doc *document.Document, op *mapper.Operation, annotation, value string) *edit.Change {
	if op.Node.Shared() || misspelling(op.Node, annotation).Key != nil || merged(op.Node, annotation).Key != nil || holdsBelow(op.Node, annotation, 3) {
		return nil
	}
	if blank := op.Node.Member(annotation); blank.Key != nil {
		return edit.SetValue(doc, blank, edit.Text(doc, value))
	}
	after := mapper.EnabledKey
	if op.NameFrom == mapper.NameKey {
		after = mapper.NameKey
	}
	return edit.Insert(doc, op.Node, after, annotation, edit.Text(doc, value))
}

// holdsBelow looks as deep as an over-indented key goes: into a response, a parameter or a media type.
func holdsBelow(n *document.Node, annotation string, levels int) bool {
	found := false
	for _, value := range n.Members() {
		found = found || value.Get(annotation) != nil || levels > 1 && holdsBelow(value, annotation, levels-1)
	}
	for item := range n.Items() {
		found = found || item.Get(annotation) != nil
	}
	return found
}
