package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "azure-wrong-route",
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A client's entry for this app has the wrong route.",
	Doc: `
The extension serves ´/runtime/webhooks/mcp´. The route ´/mcp´ belongs to servers that are built with an MCP SDK.

An entry is taken to be for this app if it uses the app's local port. So is an entry on ´azurewebsites.net´ that has a
function key, has "func" in its name or host, or whose host is named after the app's folder.

## How to fix it

End the entry's ´url´ with ´/runtime/webhooks/mcp´.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		for _, entry := range app.Clients {
			if entry.IsForApp && entry.Route != azure.Route && entry.Route != azureSSERoute && !azure.IsPlaceholder(entry.Route) {
				pass.Report(problem(entry.URLAt, entry.Name,
					"the entry "+wording.Quote(entry.Name)+" doesn't use the route of the MCP extension",
					"end the url with "+azure.Route))
			}
		}
	},
})
