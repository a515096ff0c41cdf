package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/rules/internal/nearmiss"
)

var _ = register(&lint.Rule{
	ID:       "misplaced-opt-in",
	Severity: lint.Error,
	Basis:    lint.Manual,
	Summary:  "x-mcp-enabled is not directly on an operation.",
	Doc: `
It counts only directly under the method. On the root or on a path, it opts nothing in. If it is indented too far, it
belongs to a response, a parameter, a body or a description. The gateway doesn't treat webhooks and callbacks as operations.

## How to fix it

Put ´x-mcp-enabled´ directly under the method of each operation, with the same indentation as ´responses´.

´--unsafe-fixes´ moves it if it can belong to only one operation.`,
	Typos: lint.TyposAnywhere,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		for _, op := range l.Declared {
			if at := nearmiss.OptInWithinText(l.Document, op.Node); at.Source != nil {
				p := problem(at, "text", "x-mcp-enabled is part of the text above it",
					"if it is meant to opt in, move it to the same level as responses")
				p.Outcome, p.Severity, p.IsNoTypo = isNotPublished, lint.Warning, true // it may be meant as text
				pass.Report(p, subjects(l, op)...)
			}
		}
		for _, stray := range nearmiss.Strays(l, mapper.EnabledKey) {
			if nearmiss.MeansNo(stray.Value) {
				continue
			}
			p := problem(l.Document.MemberSpan(stray.Member), "", "x-mcp-enabled is "+stray.Where,
				"put it directly under the method of an operation in paths, on the same level as responses")
			p.Outcome, p.Fix = isNotPublished, autofix.NewCorrection("move it to the operation", stray.Move(l.Document))
			if len(stray.Meant) == 0 {
				p.Key, p.Outcome.One = stray.Route, "this opt-in publishes no tool"
			}
			pass.Report(p, subjects(l, stray.Meant...)...)
		}
	},
})
