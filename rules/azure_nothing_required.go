package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       "azure-nothing-required",
	Severity: lint.Info,
	Basis:    lint.Azure,
	Summary:  "A tool has arguments, and none is required.",
	Doc: `
Properties are optional unless they have ´isRequired´, so an agent may call the tool with nothing.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		for _, tool := range app.Listed() {
			if len(tool.Input.Properties) > 0 && len(tool.Input.Required) == 0 {
				pass.Report(problem(tool.NameAt, "", "none of its arguments is required", "set isRequired on those that it can't do without"), tool)
			}
		}
	},
})
