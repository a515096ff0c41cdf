package rules

import (
	"path"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       "azure-authorization-level",
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "webhookAuthorizationLevel is neither System nor Anonymous.",
	Doc: `
The levels of HTTP triggers, such as ´Function´ and ´Admin´, don't exist here. The rule checks ´host.json´, and the
´AzureFunctionsJobHost__…´ setting in ´local.settings.json´.

## How to fix it

Write ´System´, which is the default, or ´Anonymous´.`,
	OnApp: func(pass *lint.Pass, app *azure.App) {
		for _, level := range app.AuthorizationLevels {
			if !level.IsAnonymous() && !strings.EqualFold(level.Value, "System") && !azure.IsPlaceholder(level.Value) {
				pass.Report(problem(level.At, path.Base(level.At.Source.Name),
					"webhookAuthorizationLevel is neither System nor Anonymous",
					"write System, which is the default, or Anonymous"))
			}
		}
	},
})
