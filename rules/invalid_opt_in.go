package rules

import (
	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/nearmiss"
)

var _ = register(&lint.Rule{
	ID:       "invalid-opt-in",
	Severity: lint.Error,
	Basis:    lint.Assumed,
	Summary:  "x-mcp-enabled is neither true nor false, so the operation is not published.",
	Doc: `
NSwag passes YAML's values to the gateway as text. xmcplint assumes that only ´true´, in any letter case, opts in,
because .NET doesn't read ´yes´, ´on´ or ´1´ as a boolean. ´false´, ´no´, ´off´ and ´0´ are not reported.

## How to fix it

Write ´x-mcp-enabled: true´, or ´false´ if the operation should not be a tool.

´--unsafe-fixes´ replaces ´yes´, ´on´, ´1´ and an empty value with ´true´.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		for _, op := range l.Declared {
			flag := op.Node.Member(mapper.EnabledKey)
			if flag.Key == nil || mapper.OptsIn(flag.Value) || nearmiss.MeansNo(flag.Value) {
				continue
			}
			found := flag.Value.Kind.String()
			if flag.Value.IsScalar() {
				found = wording.Quote(flag.Value.Text)
			}
			p := problem(l.Document.MemberSpan(flag), "", "x-mcp-enabled is "+found+", but only true opts in",
				"write x-mcp-enabled: true, or false if it should not be a tool")
			p.Outcome = isNotPublished
			if nearmiss.MeansYes(flag.Value) {
				p.Fix = autofix.NewCorrection("write true", edit.Set(l.Document, flag, edit.Bool(true)))
			}
			pass.Report(p, subjects(l, op)...)
		}
	},
})
