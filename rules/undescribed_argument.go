package rules

import (
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "undescribed-argument",
	Severity: lint.Warning,
	Basis:    lint.Advice,
	Summary:  "An argument has no description.",
	Doc: `
An agent then has only the argument's name and type to choose a value by. Only top-level arguments count.

## How to fix it

Give each argument a ´description´ that says what it means, and its unit or format. For a listener,
´xmcplint enable FILE OPERATION --describe ARG=TEXT´ writes one, and ´--hide ARG´ leaves an optional argument out.`,
	OnTools: func(pass *lint.Pass, tools []*mapper.Tool) {
		for _, tool := range tools {
			var p lint.Problem
			for _, argument := range argumentsOf(tool) {
				if strings.TrimSpace(argument.Schema.Description) != "" {
					continue
				}
				if p.Parts == nil {
					p.At = argument.At
				}
				p.Parts = append(p.Parts, argument.Name)
			}
			if count := len(p.Parts); count > 0 {
				p.Cause = wording.Plural(count, "the argument ", "the arguments ") + wording.ListOf(p.Parts, wording.Quote) +
					wording.Plural(count, " has", " have") + " no description"
				p.Help = "say what " + wording.Plural(count, "it", "each") + " means" + enableHint(tool, "--describe ARG=TEXT")
				pass.Report(p, tool)
			}
		}
	},
})

func argumentsOf(tool *mapper.Tool) []mapper.Property {
	if tool.Input == nil {
		return nil
	}
	return tool.Input.Properties
}

// enableHint names the flag of xmcplint enable that follows some advice. An app has none.
func enableHint(tool *mapper.Tool, flag string) string {
	if tool.Origin.Kind != mapper.ListenerOperation {
		return ""
	}
	return "; xmcplint enable FILE OPERATION " + flag + " does that"
}
