package rules

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
	"xmcplint/rules/internal/nearmiss"
)

var _ = register(&lint.Rule{
	ID:       "misplaced-annotation",
	Severity: lint.Warning,
	Basis:    lint.Manual,
	Summary:  "An opted-in operation's name, description or handler is on the wrong level.",
	Doc: `
Like ´x-mcp-enabled´, these count only directly under the method. Nothing is inherited from the path or the root.

## How to fix it

Put the annotation directly under the method, with the same indentation as ´x-mcp-enabled´.

´--unsafe-fixes´ moves the annotation if it can belong to only one operation.`,
	Typos: lint.TyposNearby,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		for _, annotation := range []string{mapper.NameKey, mapper.DescriptionKey, mapper.HandlerKey} {
			for _, stray := range nearmiss.Strays(l, annotation) {
				optedIn := slices.DeleteFunc(slices.Clone(stray.Meant), func(op nswag.Operation) bool {
					return !mapper.OptsIn(op.Node.Get(mapper.EnabledKey))
				})
				if len(optedIn) == 0 {
					continue
				}
				p := problem(l.Document.Span(stray.Key), annotation,
					"the gateway ignores "+annotation+" because it is "+stray.Where,
					"put it directly under the method, on the same level as x-mcp-enabled")
				p.Fix = autofix.NewCorrection("move it to the operation", stray.Move(l.Document))
				pass.Report(p, subjects(l, optedIn...)...)
			}
		}
	},
})
