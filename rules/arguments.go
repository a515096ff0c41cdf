package rules

import (
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/rules/internal/validate"
)

// CheckArguments returns why the JSON arguments of a call don't match a tool's input, or nil.
// It judges them as invalid-value judges a default.
func CheckArguments(input *mapper.Schema, arguments *document.Node) error {
	return validate.Arguments(input, arguments)
}
