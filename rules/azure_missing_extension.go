package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.MissingExtension),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "The app has no extension bundle that holds the MCP extension.",
	Doc: `
Apps other than .NET get it from the bundle (stable 4.29.0, preview 4.31.0, or later), or from an ´extensions.csproj´.`,
	OnApp: appReasons(azure.MissingExtension, `set extensionBundle to {"id": "Microsoft.Azure.Functions.ExtensionBundle", "version": "[4.0.0, 5.0.0)"}`),
})
