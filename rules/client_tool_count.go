package rules

import (
	"fmt"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper/document"
	"xmcplint/rules/internal/clients"
)

var _ = register(&lint.Rule{
	ID:       "client-tool-count",
	Severity: lint.Warning,
	Basis:    lint.Clients,
	Summary:  "There are more tools than a client accepts in one request.",
	Doc: `
The tools of all listeners are counted together, since the gateway serves them as one list. Each Functions app is
counted on its own. Built-in tools and other teams' listeners add to the count. An agent that is given only some of
the tools is not affected.

## How to fix it

Publish fewer tools, or give each agent a list of the tools that it may use.` + aboutClients,
	OnProject: func(pass *lint.ProjectPass) {
		for limit := range clients.LimitsOf(pass.Settings.Clients) {
			for _, server := range pass.Servers {
				if limit.Tools == 0 || len(server.Tools) <= limit.Tools {
					continue
				}
				// The first tool past the limit or, if the run doesn't report on its file, the next that it does.
				candidates := slices.Concat(server.Tools[limit.Tools:], server.Tools[:limit.Tools])
				index := slices.IndexFunc(candidates, pass.Reports)
				if index < 0 {
					continue
				}
				what := fmt.Sprintf("there are %d tools, and the limit is %d", len(server.Tools), limit.Tools)
				p := breach(pass.Settings, limit, document.Span{}, "", what,
					"publish fewer tools, or give each agent a list of the tools that it may use")
				label := fmt.Sprintf("tool %d", (limit.Tools+index)%len(server.Tools)+1)
				place := lint.Place{At: candidates[index].NameAt, Label: label}
				pass.Report(lint.Finding{Source: server.App, Statement: p.Statement, Severity: p.Severity, Place: place})
			}
		}
	},
})
