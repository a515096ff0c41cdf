package rules

import (
	"strings"

	"xmcplint/lint"
	"xmcplint/lint/optin"
	"xmcplint/mapper"
)

var _ = register(&lint.Rule{
	ID:       "duplicate-description",
	Severity: lint.Warning,
	Basis:    lint.Advice,
	Summary:  "Two tools have the same description.",
	Doc: `
An agent then has only their names to tell them apart. Usually an operation was copied, and its description was not
changed. A method and path at the end, such as ´(GET /lists)´, don't make a description different.

## How to fix it

Rewrite one description, so that it says how this tool differs from the other.`,
	OnProject: func(pass *lint.ProjectPass) {
		for _, server := range pass.Servers {
			first := make(map[string]*lint.Tool, len(server.Tools))
			for _, tool := range server.Tools {
				text := optin.WithoutLabel(strings.TrimSpace(tool.Description), tool.Origin)
				if text == "" || tool.Unresolved || tool.DescriptionFrom == mapper.FromMethodAndPath {
					continue
				}
				earlier := first[text]
				if earlier == nil {
					first[text] = tool
				} else if pass.Reports(tool) || pass.Reports(earlier) {
					f := lint.Finding{Place: lint.Place{At: tool.DescriptionAt}}
					f.Cause, f.Help = earlier.Name+" has the same description", "say how this tool differs from the other"
					f.Related = []lint.Place{{At: earlier.DescriptionAt, Label: earlier.Origin.Label()}}
					pass.Report(f, tool)
				}
			}
		}
	},
})
