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
The host compares names without regard to letter case, and throws at start-up when it registers the second.`,
	OnApp: appReasons(azure.DuplicateName, "give one of them another toolName"),
})
