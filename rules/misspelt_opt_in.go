package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/nearmiss"
)

var _ = register(&lint.Rule{
	ID:       "misspelt-opt-in",
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "x-mcp-enabled is misspelt, so the operation is not published.",
	Doc: `
The gateway looks for exactly ´x-mcp-enabled´. It ignores other letter cases, underscores and typos, and also the
nested form ´x-mcp: {enabled: true}´. Other vendors' keys, such as ´x-ms-enabled´, are not reported.

## How to fix it

Rename the key to exactly ´x-mcp-enabled´.

´--unsafe-fixes´ corrects the key.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		doc, optIn := l.Document, edit.Field{Key: mapper.EnabledKey, Value: edit.Bool(true)}
		for _, op := range l.Declared {
			if op.Node.Get(mapper.EnabledKey) != nil {
				continue
			}
			report := func(key *document.Node, cause, advice string, change *edit.Change) {
				p := problem(doc.Span(key), "", cause, advice)
				p.Outcome, p.Fix = isNotPublished, autofix.NewCorrection(advice, change)
				pass.Report(p, subjects(l, op)...)
			}
			// In braces, a missing space makes all of it one key.
			joined := op.Node.FoldedMember(mapper.EnabledKey + ":true")
			typo, nested := nearmiss.Misspelling(op.Node, mapper.EnabledKey), nearmiss.NestedOptIn(op.Node)
			switch {
			case joined.Key != nil:
				report(joined.Key, wording.Quote(joined.Key.Text)+" is one key with no value", "put a space after the colon",
					edit.ReplaceMember(doc, joined, optIn))
			case typo.Key != nil && !nearmiss.MeansNo(typo.Value):
				report(typo.Key, "the key is "+wording.Quote(typo.Key.Text)+", but the gateway reads only x-mcp-enabled",
					"rename the key to x-mcp-enabled", edit.Retext(doc, typo.Key, mapper.EnabledKey))
			case nested.Key != nil && !nearmiss.MeansNo(nested.Value.Folded("enabled")):
				report(nested.Key, "enabled is nested under "+nested.Key.Text+", but the gateway reads only x-mcp-enabled",
					"add x-mcp-enabled: true to the operation",
					edit.Add(doc, op.Node, "", append([]edit.Field{optIn}, nestedAnnotations(op.Node, nested.Value)...)...))
			}
		}
	},
})

// nestedAnnotations returns the name, description and handler that are beside a nested opt-in.
func nestedAnnotations(operation, nested *document.Node) (fields []edit.Field) {
	for key, value := range nested.Members() {
		meant := nearmiss.MeantAnnotation("x_mcp_" + key.Text)
		if meant != "" && meant != mapper.EnabledKey && operation.Get(meant) == nil {
			fields = append(fields, edit.Field{Key: meant, Value: edit.Existing(value)})
		}
	}
	return fields
}
