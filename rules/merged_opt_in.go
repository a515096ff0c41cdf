package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/rules/internal/nearmiss"
)

var _ = register(&lint.Rule{
	ID:       "merged-opt-in",
	Severity: lint.Error,
	Basis:    lint.NSwag,
	Summary:  "x-mcp-enabled comes from a merge key, so the operation is not published.",
	Doc: `
NSwag's YAML reader treats ´<<´ as an ordinary key, and merges nothing. Aliases do work, so you can still share a
handler as ´x-operation-handler: *handler´.

## How to fix it

Write ´x-mcp-enabled´ and the other annotations on the operation itself.

´--unsafe-fixes´ copies the annotations to the operation.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		merges := nearmiss.Merges{}
		for _, op := range l.Declared {
			merge := op.Node.Member("<<")
			if merge.Key == nil || op.Node.Get(mapper.EnabledKey) != nil {
				continue
			}
			flag := merges.Member(op.Node, mapper.EnabledKey)
			if flag.Key == nil || nearmiss.MeansNo(flag.Value) {
				continue
			}
			p := problem(l.Document.Span(merge.Key), "", "x-mcp-enabled comes from the merge key <<, which NSwag doesn't support",
				"write x-mcp-enabled and x-operation-handler on the operation itself")
			p.Outcome = isNotPublished
			p.Related = []mapper.Place{{At: l.Document.MemberSpan(flag), Label: "this never reaches the operation"}}
			p.Fix = autofix.NewCorrection("copy the annotations to the operation", copyMerged(l.Document, op.Node, merges))
			pass.Report(p, subjects(l, op)...)
		}
	},
})

func copyMerged(doc *document.Document, operation *document.Node, merges nearmiss.Merges) *edit.Change {
	fields := []edit.Field{{Key: mapper.EnabledKey, Value: edit.Bool(true)}}
	for _, annotation := range []string{mapper.NameKey, mapper.DescriptionKey, mapper.HandlerKey} {
		value := merges.Member(operation, annotation).Value
		if value != nil && operation.Get(annotation) == nil && new(document.Sizes).Of(value).Bytes < 1<<16 {
			fields = append(fields, edit.Field{Key: annotation, Value: edit.Existing(value)})
		}
	}
	return edit.Add(doc, operation, "", fields...)
}
