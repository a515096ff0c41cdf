package rules

import (
	"path"

	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       "azure-unreadable-file",
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A JSON file of a Functions app has a syntax error.",
	Doc: `
Nothing in the file can be checked, and the host or the client can't read it either. Comments and trailing commas are
allowed.

## How to fix it

Fix the syntax error at the reported line. A missing comma or bracket is often on the line before it.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		for _, syntax := range app.SyntaxErrors {
			file := syntax.At.Source
			cause := path.Base(file.Name) + " is not valid JSON"
			if !file.Secret {
				cause = path.Base(file.Name) + " can't be read: " + syntax.Message
			}
			pass.Report(problem(syntax.At, path.Base(file.Name), cause, "fix the syntax error"))
		}
	},
})
