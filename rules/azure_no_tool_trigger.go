package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.NoToolTrigger),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "MCP is set up, but no function is a tool.",
	Doc: `
Only a function with an ´mcpToolTrigger´ is listed. An HTTP trigger doesn't become a tool by taking JSON.`,
	OnApp: appReasons(azure.NoToolTrigger, "give the function an mcpToolTrigger"),
})
