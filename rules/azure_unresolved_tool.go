package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.UnresolvedTool),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "A tool can't be read completely from the source code.",
	Doc: `
xmcplint never runs the app. If a tool's name, description or arguments depend on something that only running can show,
such as an environment variable or a library, the tool is **uncertain**. Most rules then skip it, and ´diff´ says that it
can't be compared. A tool that is registered only under some condition is uncertain too, but it is checked as usual.

## How to fix it

Declare the tool with [code that can be resolved](../azure-functions.md#what-is-resolved), such as literals and constants.
Or start the app, and let ´verify´ check the tool on the running host.`,
	OnApp: azureReasons(azure.UnresolvedTool, verifyLocalApp),
})
