package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.WrongRoute),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A client's entry for this app has the wrong route.",
	Doc: `
The extension serves ´/runtime/webhooks/mcp´. ´/mcp´ is the route of servers hosted with an MCP SDK. An entry counts as
this app's if it is on the app's local port, or on ´azurewebsites.net´ and has a function key, or "func" or the app's
folder in its name or host.`,
	OnApp: appReasons(azure.WrongRoute, "end the url with /runtime/webhooks/mcp"),
})
