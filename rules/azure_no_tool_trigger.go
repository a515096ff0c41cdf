package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       "azure-no-tool-trigger",
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "MCP is set up, but no function is a tool.",
	Doc: `
Only a function with an MCP tool trigger is listed. A function with an HTTP trigger is not a tool, even if it takes JSON.
An app that has only prompts or resources is not reported.

## How to fix it

Give each function that should be a tool an MCP tool trigger.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		if app.HasMCPTrigger || app.Partial {
			return
		}
		p := problem(app.At, "", "MCP is set up, but no function has an MCP tool trigger",
			"give each function that should be a tool an MCP tool trigger")
		if app.HTTPTrigger.Source != nil {
			p.At, p.Cause = app.HTTPTrigger, p.Cause+", and a function with an HTTP trigger is not a tool"
		}
		pass.Report(p)
	},
})
