package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

var _ = register(&lint.Rule{
	ID:       string(azure.UndeclaredArgument),
	Severity: lint.Warning,
	Basis:    lint.Azure,
	Summary:  "A binding uses an argument that the tool doesn't declare.",
	Doc: `
Another binding of the function, such as a blob input, can use an argument of the call as ´{mcptoolargs.name}´. Agents
send only the arguments that the tool declares, so any other name has no value.

## How to fix it

Declare the argument on the tool, or use the name of a declared one in the binding.`,
	OnApp: azureReasons(azure.UndeclaredArgument, "declare the argument, or use the name of a declared one"),
})
