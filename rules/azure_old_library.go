package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.OldLibrary),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A library is too old for the MCP bindings.",
	Doc: `
| Library | At least |
|---|---|
| ´Microsoft.Azure.Functions.Worker´ | 2.1.0 |
| ´Microsoft.Azure.Functions.Worker.Sdk´, or ´Azure.Functions.Sdk´ | 2.0.2, or 1.0.0 |
| ´@azure/functions´ | 4.9.0 |
| ´azure-functions´ | 1.24.0 |
| ´azure-functions-java-library´, and ´azure-functions-maven-plugin´ | 3.2.2, and 1.40.0 |

It is reported only where the range can't reach the minimum. Lock files are not read, and a version that is missing
or is set in another file is not reported.`,
	OnApp: appReasons(azure.OldLibrary, "raise the version"),
})
