package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       "azure-missing-key",
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "A client's entry for the hosted app sends no key.",
	Doc: `
While the authorization level is ´System´, the hosted endpoint needs the system key named ´mcp_extension´, in the header
´x-functions-key´ or in ´?code=´. The hosted app's settings can change that level, and no file shows them.

An entry that signs in with OAuth or an ´Authorization´ header is not reported. Nor is an entry that may be for another
app in the repository whose level is ´Anonymous´.

## How to fix it

Add the header ´x-functions-key´ to the entry. Take its value from a prompt or the environment, as in ´${input:key}´.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		if app.IsAnonymous() {
			return
		}
		for _, entry := range app.Clients {
			hasKey := entry.HeaderKey.Form != azure.NoKey || entry.QueryKey.Form != azure.NoKey
			if entry.IsForApp && !entry.IsLocal && !hasKey && !entry.SignsIn && !entry.SharedWithAnonymousApp {
				pass.Report(problem(entry.URLAt, entry.Name,
					"the entry "+wording.Quote(entry.Name)+" doesn't send the mcp_extension key, "+
						"which the hosted app needs unless a setting there turns the key off",
					`add "headers": {"x-functions-key": "${input:key}"}`))
			}
		}
	},
})
