package rules

import (
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/rules/internal/repair"
	"xmcplint/rules/internal/validate"
)

// CheckArguments returns why the JSON arguments of a call don't match a tool's input, or nil.
// It judges them as invalid-value judges a default.
func CheckArguments(input *mapper.Schema, arguments *document.Node) error {
	return validate.Arguments(input, arguments)
}

// WithoutProperties gives an operation its own copy of its body's schema, without some top-level properties.
func WithoutProperties(l *mapper.MappedListener, op *mapper.Operation, names []string) (*edit.Change, error) {
	return repair.New(l.Model).WithoutProperties(op.Node.Get("requestBody"), op.BodyNode, names)
}
