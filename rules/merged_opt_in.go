package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

var _ = register(&lint.Rule{
	ID:       "merged-opt-in",
	Severity: lint.Error,
	Basis:    lint.NSwag,
	Summary:  "x-mcp-enabled comes through a merge key, so the operation is no tool.",
	Doc: `
NSwag's YAML reader keeps ´<<´ as a key like any other, and merges nothing. Aliases do work, so a handler can still be
shared as ´x-operation-handler: *handler´.

´--unsafe-fixes´ writes ´x-mcp-enabled: true´ on the operation.`,
	Run: func(pass *lint.Pass) {
		for l, op := range declared(pass) {
			merge := op.Node.Member("<<")
			if merge.Key == nil || op.Node.Get(mapper.EnabledKey) != nil {
				continue
			}
			if flag := merged(op.Node, mapper.EnabledKey); flag.Key != nil && !meansNo(flag.Value) {
				f := about(subject(l, op), l.Document.Span(merge.Key), "x-mcp-enabled comes through a << merge key, which NSwag doesn't merge", "write x-mcp-enabled and x-operation-handler on the operation itself")
				f.Outcome, f.Related = isNoTool, []mapper.Place{{At: l.Document.MemberSpan(flag), Label: "this never reaches the operation"}}
				f.Fix = lint.UnsafeFix("write the annotations on the operation", copyMerged(l.Document, op.Node))
				pass.Report(f)
			}
		}
	},
})

func copyMerged(doc *document.Document, operation *document.Node) *edit.Change {
	fields := []edit.Field{{Key: mapper.EnabledKey, Value: edit.Bool(true)}}
	for _, annotation := range []string{mapper.NameKey, mapper.DescriptionKey, mapper.HandlerKey} {
		value := merged(operation, annotation).Value
		if value != nil && operation.Get(annotation) == nil && new(document.Sizes).Of(value).Bytes < 1<<16 {
			fields = append(fields, edit.Field{Key: annotation, Value: edit.Existing(value)})
		}
	}
	return edit.Add(doc, operation, "", fields...)
}
