package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.OldLibrary),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "A library is too old for the way that the app declares its tools.",
	Doc: `
| The app uses | It needs at least |
|---|---|
| Python: ´mcp_tool_trigger´ | ´azure-functions´ 1.24.0 |
| Python: ´mcp_tool´ | ´azure-functions´ 1.25.0 |
| Node: ´app.mcpTool´ | ´@azure/functions´ 4.8.0 |
| Node: ´arg´ | ´@azure/functions´ 4.8.2 |
| Java: the library's ´@McpToolTrigger´ | ´azure-functions-java-library´ 3.2.2, and ´azure-functions-maven-plugin´ 1.40.0 |
| C#: a preview of the MCP extension 1.0.0 | ´Microsoft.Azure.Functions.Worker´ 2.0.0 |
| C#: the MCP extension 1.0.0 | The worker 2.1.0, and ´Microsoft.Azure.Functions.Worker.Sdk´ 2.0.2 or ´Azure.Functions.Sdk´ 1.0.0 |
| C#: the MCP extension 1.1.0 or later | The worker 2.51.0, and the same SDKs |

A generic trigger, or a Java annotation with ´@CustomBinding´, works with any version.

A range is reported only if it can't reach the minimum. For Node, the version in the lock file counts if there is one.

## How to fix it

Upgrade the library to at least the version in the table, and update the lock file.`,
	OnApp: azureReasons(azure.OldLibrary, ""),
})
