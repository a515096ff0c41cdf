package rules

import (
	"path"

	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       "azure-anonymous",
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "The MCP endpoint doesn't ask for a key.",
	Doc: `
´Anonymous´ is meant for apps that are behind App Service authentication. It doesn't turn that authentication on, and no
file of the app shows whether it is on.

## How to fix it

Set ´webhookAuthorizationLevel´ to ´System´. Or make sure that the hosted app requires authentication, and then ignore
this finding with that reason.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		for _, level := range app.AuthorizationLevels {
			if level.IsAnonymous() {
				pass.Report(problem(level.At, path.Base(level.At.Source.Name),
					"Anonymous turns off the check of the key, and doesn't turn on any other authentication",
					"make sure that the hosted app requires authentication, then ignore this finding with that reason"))
			}
		}
	},
})
