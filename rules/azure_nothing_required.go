package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       "azure-nothing-required",
	Severity: lint.Info,
	Basis:    lint.Azure,
	Summary:  "A tool has arguments, but none of them is required.",
	Doc: `
A property is optional unless it has ´isRequired´, so an agent may call the tool without any argument.

A tool is not reported if each argument is explicitly optional, or if its library has no way to require one.

## How to fix it

Set ´isRequired´ to true on the arguments that the tool needs. If it needs none, set it to false on each.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		for _, tool := range mapper.Listed(app.OptionalByDefault) {
			if !tool.Unresolved && len(tool.Input.Properties) > 0 && len(tool.Input.Required) == 0 {
				pass.Report(problem(tool.At, "", "none of its arguments is required",
					"mark those that it needs as required, or mark each as optional"), tool)
			}
		}
	},
})
