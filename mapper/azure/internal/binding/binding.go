// Package binding is a tool trigger as the Functions host receives it. Source code and binding files are both read
// into it, so the host's behaviour is modelled once.
package binding

import (
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/document"
)

// The types of the MCP bindings. The host ignores their letter case.
const (
	ToolTrigger     = "mcpToolTrigger"
	ToolProperty    = "mcpToolProperty"
	ResourceTrigger = "mcpResourceTrigger"
	PromptTrigger   = "mcpPromptTrigger"
	HTTPTrigger     = "httpTrigger"
)

// Trigger is the mcpToolTrigger binding of one function. A field that is not set is nil.
type Trigger struct {
	Function string
	At       document.Span

	Name, Description *fold.Value
	// ToolProperties, the schemas and Metadata are strings that hold JSON.
	ToolProperties, InputSchema, OutputSchema, Metadata *fold.Value
	UseInputSchema                                      *fold.Value
	// ResultSchema is JSON that the Node library checks. UI replaces the key "ui" of Metadata.
	ResultSchema, UI *fold.Value
	// OtherBindings are the settings of the function's other bindings, at any depth.
	OtherBindings []*fold.Value
	// Properties take the place of ToolProperties where a library builds that from parameters.
	Properties []Property
	// Ignored are declarations of properties that never reach the host.
	Ignored []Problem

	Doubts []Doubt
	// Directives are the C# #if directives that the function is under.
	Directives string
	// Failure is set if the library throws instead of registering the function.
	Failure *Problem
}

// NewTrigger reads a trigger from a map with the keys that function.json has.
func NewTrigger(function string, fields *fold.Value, at document.Span) *Trigger {
	return &Trigger{
		Function: function, At: at,
		Name: fields.Folded("toolName"), Description: fields.Folded("description"),
		ToolProperties: fields.Folded("toolProperties"), Metadata: fields.Folded("metadata"),
		InputSchema: fields.Folded("inputSchema"), OutputSchema: fields.Folded("outputSchema"),
		UseInputSchema: fields.Folded("useWorkerInputSchema"),
	}
}

// AddDoubt records a doubt at a place. It does nothing if the place is the zero Span.
func (t *Trigger) AddDoubt(cause DoubtCause, at document.Span) {
	if at.Source != nil {
		t.Doubts = append(t.Doubts, Doubt{cause, at})
	}
}

// Property is one argument of a tool. A field that is not set is nil.
type Property struct {
	At                                                       document.Span
	Name, Type, Description, IsRequired, IsArray, EnumValues *fold.Value
	// Keys are all the keys that it is written with, if it is written as a map.
	Keys []*fold.Value
	// Required is the value of the key "required", which the host does not read.
	Required *fold.Value
}

// PropertyKeys are the keys of a property that the host reads.
var PropertyKeys = []string{"propertyName", "propertyType", "description", "isRequired", "isArray", "enumValues"}

// NewProperty reads a property from a map with the keys that toolProperties has.
func NewProperty(fields *fold.Value) Property {
	return Property{
		At: fields.At, Keys: fields.Keys, Required: fields.Folded("required"),
		Name: fields.Folded("propertyName"), Type: fields.Folded("propertyType"), Description: fields.Folded("description"),
		IsRequired: fields.Folded("isRequired"), IsArray: fields.Folded("isArray"), EnumValues: fields.Folded("enumValues"),
	}
}

// Doubt is a reason why a tool may not be what its source code suggests.
type Doubt struct {
	Cause DoubtCause
	At    document.Span
}

// DoubtCause says what is not known. Its text is stable, and is part of a finding's identity.
type DoubtCause string

// What makes a tool's name, description or arguments unknown.
const (
	UnknownValue     DoubtCause = "value"
	UnknownType      DoubtCause = "type"
	UnknownDecorator DoubtCause = "decorator"
	// UnknownTypeHint is a hint that is read differently by different versions of Python or of the library.
	UnknownTypeHint DoubtCause = "type-hint"
	// UnknownConfiguration is a call, option or attribute in C# that can't be followed.
	UnknownConfiguration DoubtCause = "configuration"
	// UnknownLibrary is a preview of a library whose behaviour is not known.
	UnknownLibrary DoubtCause = "library"
	// PreviewSignature is an McpToolProperty that is written for a preview of the extension.
	PreviewSignature DoubtCause = "preview-signature"
)

// What makes it unknown whether a tool is registered at all.
const (
	Conditional DoubtCause = "condition"
	// UnknownApp is a decorator of an object that may not be the function app.
	UnknownApp DoubtCause = "app"
	// UnknownImport is a file that may be loaded in a way that can't be followed.
	UnknownImport DoubtCause = "import"
)

// IsAboutRegistration reports whether the doubt leaves the tool's name, description and arguments known.
func (c DoubtCause) IsAboutRegistration() bool {
	return c == Conditional || c == UnknownApp || c == UnknownImport
}

// Problem is something that is wrong at a place. Key is stable, and is part of a finding's identity.
type Problem struct {
	At         document.Span
	Key, Cause string
	// Help says how to fix it, if the rule's general advice is not enough.
	Help string
}

// Describe returns the key and the cause, as the details of a reason do.
func (p Problem) Describe() (key, cause string) { return p.Key, p.Cause }
