package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "misspelt-opt-in",
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "x-mcp-enabled is misspelt, so the operation is no tool.",
	Doc: `
The gateway looks for exactly ´x-mcp-enabled´. Other letter cases, underscores and slips of the finger are just
unknown extensions to it. Other vendors' keys, such as ´x-mcp´ and ´x-ms-enabled´, are not reported.

´--unsafe-fixes´ corrects the key.`,
	Run: func(pass *lint.Pass) {
		for l, op := range declared(pass) {
			if op.Node.Get(mapper.EnabledKey) != nil {
				continue
			}
			// In braces, a missing space makes one key of it all.
			if joined := op.Node.FoldedMember(mapper.EnabledKey + ":true"); joined.Key != nil {
				at := l.Document.Span(joined.Key)
				f := about(subject(l, op), at, wording.Quote(joined.Key.Text)+" is one key with no value", "put a space after the colon")
				f.Outcome, f.Fix = isNoTool, lint.UnsafeFix(f.Help, edit.ReplaceMember(l.Document, joined, edit.Field{Key: mapper.EnabledKey, Value: edit.Bool(true)}))
				pass.Report(f)
			}
			if slip := misspelling(op.Node, mapper.EnabledKey); slip.Key != nil && !meansNo(slip.Value) {
				f := about(subject(l, op), l.Document.Span(slip.Key), wording.Quote(slip.Key.Text)+" is not x-mcp-enabled", "write x-mcp-enabled")
				f.Outcome, f.Fix = isNoTool, lint.UnsafeFix(f.Help, edit.Retext(l.Document, slip.Key, mapper.EnabledKey))
				pass.Report(f)
			}
		}
	},
})
