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
	// ConditionCode is the other code that its conditions depend on, such as the C# #if directives that it is under.
	ConditionCode string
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

// DoubtCause says what is not known. Key is stable, and is part of a finding's identity. CODE in Text is the code.
type DoubtCause struct{ Key, Text string }

// What makes a tool's name, description or arguments unknown.
var (
	UnknownValue         = DoubtCause{"value", "it depends on CODE, which can't be resolved without running the app"}
	UnknownDecorator     = DoubtCause{"decorator", "CODE may change the function's name, docstring or parameters"}
	UnknownConfiguration = DoubtCause{"configuration", "it may be changed by CODE, which can't be followed"}
	UnknownType          = DoubtCause{"type",
		"it depends on the type CODE, whose definition can't be resolved from the app's source code"}
	UnknownTypeHint = DoubtCause{"type-hint",
		"the library may not recognize the type hint CODE, and then takes it for a required string"}
	UnknownLibrary = DoubtCause{"library",
		"the app uses a preview of @azure/functions, and it is not known how that preview reads a tool"}
	PreviewSignature = DoubtCause{"preview-signature",
		"the signature of McpToolProperty changed in 1.0.0, and its third argument is now isRequired, not CODE"}
)

// What makes it unknown whether a tool is registered at all.
var (
	Conditional   = DoubtCause{"condition", "whether it is registered depends on CODE"}
	UnknownApp    = DoubtCause{"app", "it is not clear that it is registered with the function app"}
	UnknownImport = DoubtCause{"import", "it is not clear that the app loads its file"}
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
