package rules

import (
	"fmt"
	"unicode/utf8"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/rules/internal/clients"
)

var _ = register(&lint.Rule{
	ID:       "client-description",
	Severity: lint.Warning,
	Basis:    lint.Clients,
	Summary:  "A client rejects the tool's description because it is too long or empty.",
	Doc: `
Every description is also sent to the model with every request, which costs tokens.

## How to fix it

Shorten the description, or write one. Details about an argument can go in that argument's description.` + aboutClients,
	OnTools: func(pass *lint.Pass, tools []*mapper.Tool) {
		for limit := range clients.LimitsOf(pass.Settings.Clients) {
			if limit.DescriptionLength == 0 && !limit.NeedsDescription {
				continue
			}
			for _, tool := range tools {
				if limit.NeedsDescription {
					if tool.Description == "" {
						pass.Report(breach(pass.Settings, limit, tool.DescriptionAt, "", "the description is empty", describeTheTool), tool)
					}
					continue
				}
				if length := utf8.RuneCountInString(tool.Description); length > limit.DescriptionLength {
					what := fmt.Sprintf("the description has %d characters, and the limit is %d", length, limit.DescriptionLength)
					const advice = "shorten it; details about an argument can go in that argument's description"
					pass.Report(breach(pass.Settings, limit, tool.DescriptionAt, "", what, advice), tool)
				}
			}
		}
	},
})
