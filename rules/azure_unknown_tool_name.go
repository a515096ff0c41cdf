package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/wording"
)

var _ = register(&lint.Rule{
	ID:       string(azure.UnknownToolName),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "ConfigureMcpTool is called with a name that no tool has.",
	Doc: `
´ConfigureMcpTool´ takes the name of the tool, not the name of its function, and letter case matters. With any other
name the call has no effect, so the tool doesn't get the arguments that follow it.`,
	OnApp: azureReasons(azure.UnknownToolName, func(details mapper.Details) string {
		if meant := details.(azure.NoSuchTool).Meant; meant != "" {
			return "write " + wording.Quote(meant) + ", the name in the tool's McpToolTrigger"
		}
		return "use the name in the tool's McpToolTrigger, or remove the call"
	}),
})
