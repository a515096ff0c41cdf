package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.UnknownToolName),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "ConfigureMcpTool is called with a name that no tool has.",
	Doc: `
´ConfigureMcpTool´ takes the name of the tool, not the name of its function, and letter case matters. With any other
name the call has no effect, so the tool doesn't get the arguments that follow it.

## How to fix it

Pass the name that is written in the tool's ´McpToolTrigger´.`,
	OnApp: azureReasons(azure.UnknownToolName, "use the name in the tool's McpToolTrigger, or remove the call"),
})
