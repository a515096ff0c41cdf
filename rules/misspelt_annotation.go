package rules

import (
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/nearmiss"
)

var _ = register(&lint.Rule{
	ID:       "misspelt-annotation",
	Severity: lint.Warning,
	Basis:    lint.Manual,
	Summary:  "x-mcp-name, x-mcp-description or x-operation-handler is misspelt.",
	Doc: `
The gateway looks for the exact keys, and ignores all others. A misspelt ´x-mcp-name´ is an error, because the tool is then
published under another name.

## How to fix it

Rename the key to exactly ´x-mcp-name´, ´x-mcp-description´ or ´x-operation-handler´.

´--unsafe-fixes´ corrects the key, which may rename the tool.`,
	OnListener: func(pass *lint.Pass, l *mapper.MappedListener) {
		for _, op := range l.Declared {
			flag := op.Node.Get(mapper.EnabledKey)
			if nearmiss.MeansNo(flag) {
				continue
			}
			for key := range op.Node.Members() {
				meant := nearmiss.MeantAnnotation(key.Text)
				if meant == "" || meant == mapper.EnabledKey || op.Node.Get(meant) != nil {
					continue
				}
				mayBeAnotherVendors := meant == mapper.HandlerKey || strings.Contains(key.Text, "tool")
				if mayBeAnotherVendors && flag == nil {
					continue
				}
				p := problem(l.Document.Span(key), meant, "the gateway ignores "+wording.Quote(key.Text)+"; it reads only "+meant,
					"rename the key to "+meant)
				p.Fix = autofix.NewCorrection(p.Help, edit.Retext(l.Document, key, meant))
				if meant == mapper.NameKey && mapper.OptsIn(flag) {
					p.Severity = lint.Error
				}
				pass.Report(p, subjects(l, op)...)
			}
		}
	},
})
