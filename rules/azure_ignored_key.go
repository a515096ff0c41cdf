package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.IgnoredKey),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "The host ignores a part of a tool's declaration.",
	Doc: `
| Written | What happens |
|---|---|
| ´required´ on a property | The argument is optional. Only previews read this key; the host now reads ´isRequired´. |
| Any other key that the host doesn't know | It is ignored. The keys are ´propertyName´, ´propertyType´, ´description´, ´isRequired´, ´isArray´ and ´enumValues´. |
| A property without a ´propertyName´ | It is left out. |
| ´inputSchema´ without ´useWorkerInputSchema´ | It is ignored. |
| ´mcpToolProperty´ bindings in a ´function.json´ without ´toolProperties´ | The tool has no arguments. |
| Python: ´mcp_tool_property´ with an ´arg_name´ that is not a parameter | It is ignored. |
| Python: ´mcp_tool_property´ above ´mcp_tool´ | It is ignored. |
| Node: ´metadata´ or ´resultSchema´ as an object | It is ignored. The library takes only a string that holds JSON. |
| C#: a preview of the extension without ´EnableMcpToolMetadata()´ | The tool has no arguments. |

## How to fix it

Use a key that the host reads, such as ´isRequired´, or add the missing part that the table names.`,
	OnApp: azureReasons(azure.IgnoredKey, ""),
})
