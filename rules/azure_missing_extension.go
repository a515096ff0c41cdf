package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.MissingExtension),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "The app has no extension bundle with the MCP extension.",
	Doc: `
Apps in languages other than .NET get the extension from the bundle, or from an ´extensions.csproj´. The stable bundle
has it from 4.29.0, and the preview bundle from 4.31.0.

## How to fix it

In ´host.json´, set ´extensionBundle´ to the id ´Microsoft.Azure.Functions.ExtensionBundle´ and the version ´[4.0.0,
5.0.0)´.`,
	OnApp: azureReasons(azure.MissingExtension,
		`set extensionBundle to {"id": "Microsoft.Azure.Functions.ExtensionBundle", "version": "[4.0.0, 5.0.0)"}`),
})
