package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.DuplicateName),
	Severity: lint.Error,
	Basis:    lint.Azure,
	Summary:  "Two tools have the same name, or the same function name.",
	Doc: `
The host compares tool names without regard to letter case, and fails at start-up when it registers the second one.
The app then serves no tools. The names of the functions must differ too.

## How to fix it

Rename one of the two tools or functions.`,
	OnApp: azureReasons(azure.DuplicateName, "rename one of them"),
})
