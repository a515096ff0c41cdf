// Package accept models what a call to a tool may contain, and finds out whether a call that
// was valid can now be refused.
//
// It compares two graphs of package schema, with every keyword that can refuse a value, in three steps:
//
//  1. Schemas that are written the same way are skipped (same.go).
//  2. Each other schema is rewritten as a list of forms. A form has one type and no branches (shape.go).
//  3. Each old form must fit into one of the new forms (match.go).
//
// Two assumptions keep everyday changes from being breaking. If an object lists its properties,
// a call doesn't use a name that only the new schema lists. If a schema describes properties or
// items but has no type, a call holds an object or an array there.
package accept

import (
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// Schema is a node of the graphs that are compared.
type Schema = schema.Schema

// Input is what a call to one tool may contain.
type Input struct {
	// Parameters is an object with the path and query parameters as its properties.
	// It is nil if one schema describes the whole call.
	Parameters *Schema
	// Body describes the other arguments. It is nil if there are none.
	Body *Schema
	// BodyRequired is the request body's own required flag.
	BodyRequired bool
}

// ReadInput reads the input schema of a tool that agents get as it is written, such as a function's.
func ReadInput(root *document.Node) Input {
	return Input{Body: schema.NewReader(root, schema.JSONSchema).Schema(root)}
}

// ReadPreview reads an input in the form that a gateway lists it in.
func ReadPreview(root *document.Node) Input {
	return Input{Body: schema.NewReader(root, schema.Preview).Schema(root)}
}

// Kind says how an argument has changed.
type Kind string

// Changes after which every valid call is still valid.
const (
	Added    Kind = "argument-added"
	Optional Kind = "argument-optional"
	Widened  Kind = "argument-widened"
	Reworded Kind = "argument-reworded"
	// NotRecorded is a change at a place that the old side, a preview, says nothing about.
	NotRecorded Kind = "argument-not-recorded"
)

// Breaking changes.
const (
	Removed  Kind = "argument-removed"
	Required Kind = "argument-required"
	Retyped  Kind = "argument-retyped"
	Narrowed Kind = "argument-narrowed"
	// Undecided is a change that may or may not refuse a call that was valid.
	Undecided Kind = "argument-undecided"
)

// Breaking reports whether a call that was valid may now be refused, or lose an argument.
func (k Kind) Breaking() bool { return k.effects().has(breaks) }

// Change is one difference between two inputs.
type Change struct {
	// Path names the argument, as in "lines[].sku". It is empty for the input as a whole.
	Path string
	Kind Kind
	// Text continues a sentence that starts with the argument's name.
	Text string
}

func (c Change) isBreaking() bool { return c.Kind.Breaking() }

// Statement returns what has changed, as a sentence.
func (c Change) Statement() string {
	if c.Path == "" {
		return "the input " + c.Text
	}
	return "the argument " + wording.Quote(c.Path) + " " + c.Text
}

// Message returns the statement. For an undecided change, it also says why that is breaking.
func (c Change) Message() string {
	if c.Kind == Undecided {
		return c.Statement() + "; xmcplint can't tell whether every old call is still valid, so this counts as breaking"
	}
	return c.Statement()
}
