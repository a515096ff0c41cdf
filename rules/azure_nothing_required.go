package rules

import (
	"slices"
	"strings"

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

A tool is not reported if each argument is marked or described as optional, or if its library has no way to require one.

## How to fix it

Set ´isRequired´ to true on the arguments that the tool needs. If it needs none, set it to false on each.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		for _, tool := range mapper.Listed(app.OptionalByDefault) {
			if !tool.Unresolved && len(tool.Input.Required) == 0 && slices.ContainsFunc(tool.Input.Properties, mayBeNeeded) {
				pass.Report(problem(tool.At, "", "none of its arguments is required",
					"mark those that it needs as required, or mark each as optional"), tool)
			}
		}
	},
})

func mayBeNeeded(p mapper.Property) bool {
	text := strings.ToLower(p.Schema.Description)
	says := func(words string) bool { return strings.Contains(text, words) }
	return says("not optional") || !slices.ContainsFunc([]string{"optional", "defaults to", "default:", "if omitted", "if not "}, says)
}
