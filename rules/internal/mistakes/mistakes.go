// Package mistakes accounts for everything that is written in the input and the handler of an opted-in operation. Each
// key reaches the tool, is known not to matter, or is a mistake. Where there is one sensible reading, it has a fix.
//
// It takes one walk, however many mistakes there are. words.go and types.go have the tables of what people write, and
// shapes.go turns a value into the shape that OpenAPI wants.
package mistakes

import (
	"xmcplint/lint/autofix"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// Mistake is something that does not reach a tool as its author wrote it.
type Mistake struct {
	Kind Kind
	At   document.Span
	// Key is stable, as a finding's must be.
	Key, Cause, Help string
	Loss             Loss
	Fix              *autofix.Fix
	// Obstacle says why there is no Fix, where that is known.
	Obstacle error
	// MayBeTypo is set if wrong indentation or a wrong letter is as likely as the mistake that Fix corrects.
	MayBeTypo bool
	Tools     []*mapper.Tool
}

// Kind says which rule reports a mistake.
type Kind uint8

// The kinds of mistake.
const (
	// InvalidInput is in a parameter or a schema.
	InvalidInput Kind = iota
	// IgnoredKey is in an operation, a body or a handler, or is valid OpenAPI that NSwag skips.
	IgnoredKey
	// MissingVersion makes NSwag ignore every request body.
	MissingVersion
	// SwallowedKey may have been indented into a text, an example or an extension.
	SwallowedKey
)

// Loss is what a mistake does to a tool.
type Loss uint8

// The losses. Those from Arguments on are errors.
const (
	Nothing Loss = iota
	Description
	Default
	Arguments
	ExtraArgument
	Type
	Required
	Values
	Limit
	Name
	Handler
	WorkflowSpace
	NoValidCall
)

// IsError reports whether agents would send other calls than the author wants.
func (l Loss) IsError() bool { return l >= Arguments }

// Found is what [Find] finds in a listener.
type Found struct {
	Mistakes []*Mistake
	doc      *document.Document
	// atFaults are those that also make NSwag reject the document, by the value at fault.
	atFaults map[*document.Node]*Mistake
	// atTypes has the fixes for the types that the mapper reports, by the value as it is written.
	atTypes map[*document.Node]*typeFix
	// atBodyParameters has those for in: body, by the offset of the key.
	atBodyParameters map[int]*autofix.Fix
}

// Behind returns the mistake that a fault comes from, or nil. It is not among the others, since the fault is reported.
func (f *Found) Behind(fault nswag.Fault) *Mistake { return f.atFaults[fault.Member.Value] }

// Find walks the opted-in operations. In a document that is rejected, it also looks for fixes in the rest.
func Find(l *mapper.MappedListener) *Found {
	w := newWalker(l)
	if l.Document.Root == nil {
		return w.Found
	}
	declared := map[*document.Node]nswag.Operation{}
	for _, op := range l.Declared {
		declared[op.Node] = op
	}
	parts := make([]*part, len(l.Operations))
	for i, op := range l.Operations {
		parts[i] = w.startPart()
		w.operation(declared[op.Node], op)
		w.walkPending()
	}
	w.addTools(parts)
	w.startPart()
	w.document()
	return w.Found
}
