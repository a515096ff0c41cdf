package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.AuthorizationLevel),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "webhookAuthorizationLevel is neither System nor Anonymous.",
	Doc: `
The levels of HTTP triggers, such as ´Function´ and ´Admin´, don't exist here. It is checked in ´host.json´, and as an ´AzureFunctionsJobHost__…´ setting in ´local.settings.json´.`,
	OnApp: appReasons(azure.AuthorizationLevel, "write System, which is the default, or Anonymous"),
})
