package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "azure-sse-route",
	Severity: lint.Info,
	Basis:    lint.Azure,
	Summary:  "A client's entry uses the legacy SSE route.",
	Doc: `
Streamable HTTP has replaced SSE. Keep this route only for a client that supports nothing else. The first such entry
of each app is reported.

## How to fix it

Remove ´/sse´ from the entry's ´url´, and set its ´type´ to ´http´.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		for _, entry := range app.Clients {
			if entry.IsForApp && entry.Route == azureSSERoute {
				pass.Report(problem(entry.URLAt, entry.Name,
					"the entry "+wording.Quote(entry.Name)+" uses the legacy SSE transport",
					`remove /sse from the url, and set the type to "http"`))
				return
			}
		}
	},
})

const azureSSERoute = azure.Route + "/sse"
