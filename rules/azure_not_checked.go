package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.NotChecked),
	Severity: lint.Info,
	Basis:    lint.Azure,
	Summary:  "The app's tools can't be checked offline.",
	Doc: `
Python and Node apps have no binding files, and C#'s ´functions.metadata´ lacks the types of arguments. xmcplint parses
no source code, so it says nothing about these tools until a host serves them.`,
	OnApp: appReasons(azure.NotChecked, "start the app, then run: xmcplint verify http://localhost:7071/runtime/webhooks/mcp"),
})
