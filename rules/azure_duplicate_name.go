package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.DuplicateName),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "Two functions have the same tool name.",
	Doc: `
The host compares the names without regard to letter case. It fails at start-up when it registers the second one.`,
	OnApp: azureReasons(azure.DuplicateName, always("give one of the tools another name")),
})
