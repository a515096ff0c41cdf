package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/clients"
)

var _ = register(&lint.Rule{
	ID:       "client-argument-name",
	Severity: lint.Warning,
	Basis:    lint.Clients,
	Summary:  "A client rejects an argument's name.",
	Doc: `
Names such as ´$top´ and ´filter[status]´ are common in query strings, and the gateway accepts them. Only top-level
arguments are checked, because no client is known to reject a nested name.

## How to fix it

Rename the argument, with only letters, digits and underscores. The handler must use the new name too.` + aboutClients,
	OnTools: func(pass *lint.Pass, tools []*mapper.Tool) {
		for limit := range clients.LimitsOf(pass.Settings.Clients) {
			if limit.ArgumentPattern == nil {
				continue
			}
			for _, tool := range tools {
				for _, argument := range tool.Input.Properties {
					if limit.ArgumentPattern.Matches(argument.Name) {
						continue
					}
					what := "the argument " + wording.Quote(argument.Name) + " doesn't match " + limit.ArgumentPattern.Text
					pass.Report(breach(pass.Settings, limit, argument.At, argument.Name, what, "rename the argument"), tool)
				}
			}
		}
	},
})
