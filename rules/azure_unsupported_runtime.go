package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.UnsupportedRuntime),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "The app's runtime has no MCP tool trigger.",
	Doc: `
C# needs the isolated worker model. PowerShell and Go are not supported.

## How to fix it

Use the runtime ´dotnet-isolated´, ´node´, ´python´ or ´java´. Move an in-process C# app to the isolated worker model.`,
	OnApp: azureReasons(azure.UnsupportedRuntime, "use dotnet-isolated, node, python or java"),
})
