package azure

import (
	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/source"
	"xmcplint/mapper/wording"
)

// This file has the details of doubts and remarks.

// Unresolved is code that keeps a tool from being known for certain.
type Unresolved struct {
	Cause binding.DoubtCause
	// Code is the start of the expression.
	Code string
}

// Describe implements [mapper.Details].
func (d Unresolved) Describe() (key, cause string) {
	code := "`" + d.Code + "`"
	switch d.Cause {
	case binding.UnknownValue:
		cause = "it depends on " + code + ", which can't be resolved without running the app"
	case binding.UnknownType:
		cause = "it depends on the type " + code + ", whose definition can't be resolved from the app's source code"
	case binding.UnknownDecorator:
		cause = code + " may change the function's name, docstring or parameters"
	case binding.UnknownTypeHint:
		cause = "the library may not recognize the type hint " + code + ", and then takes it for a required string"
	case binding.UnknownConfiguration:
		cause = "its arguments may be set by a ConfigureMcpTool call that can't be followed"
	case binding.UnknownLibrary:
		cause = "the app uses a preview of @azure/functions, and it is not known how that preview reads a tool"
	case binding.Conditional:
		cause = "whether it is registered depends on " + code
	case binding.UnknownApp:
		cause = "it is not clear that it is registered with the function app"
	case binding.UnknownImport:
		cause = "it is not clear that the app loads its file"
	}
	return string(d.Cause), cause
}

// RequiredKey is "required" on a property, where the host reads "isRequired".
type RequiredKey struct{ Property string }

// Describe implements [mapper.Details].
func (d RequiredKey) Describe() (key, cause string) {
	return "required " + d.Property, `the host ignores "required" on the property ` + wording.Quote(d.Property) +
		`; every property without "isRequired": true is optional`
}

// UnknownKey is a key of a property that the host doesn't read. Meant and Property may be empty.
type UnknownKey struct{ Key, Meant, Property string }

// Describe implements [mapper.Details].
func (d UnknownKey) Describe() (key, cause string) {
	property := "a property"
	if d.Property != "" {
		property = "the property " + wording.Quote(d.Property)
	}
	return d.Key + " " + d.Property, "the host ignores the key " + wording.Quote(d.Key) + " of " + property
}

// NamelessProperty is a property that the host leaves out.
type NamelessProperty struct{}

// Describe implements [mapper.Details].
func (NamelessProperty) Describe() (key, cause string) {
	return "nameless", "a property has no propertyName, so the host leaves it out"
}

// UnusedInputSchema is an inputSchema that the host doesn't read.
type UnusedInputSchema struct{}

// Describe implements [mapper.Details].
func (UnusedInputSchema) Describe() (key, cause string) {
	return "inputSchema", "the host ignores inputSchema, because useWorkerInputSchema is not true"
}

// IgnoredDeclaration is a declaration of arguments that never reaches the host.
type IgnoredDeclaration struct {
	Cause binding.IgnoredCause
	Name  string
}

// The causes of an [IgnoredDeclaration].
const (
	NoMetadataCall  = binding.NoMetadataCall
	PropertyBinding = binding.PropertyBinding
	NoSuchParameter = binding.NoSuchParameter
)

// Describe implements [mapper.Details].
func (d IgnoredDeclaration) Describe() (key, cause string) {
	switch d.Cause {
	case NoMetadataCall:
		cause = "clients see none of its arguments, because this preview needs a call to EnableMcpToolMetadata()"
	case PropertyBinding:
		cause = "clients see none of its arguments, because the host doesn't list mcpToolProperty bindings"
	case NoSuchParameter:
		cause = "mcp_tool_property has no effect, because the function has no parameter " + wording.Quote(d.Name)
	}
	return string(d.Cause) + " " + d.Name, cause
}

// Unregistered is a tool in a file that never reaches the host.
type Unregistered struct {
	Cause source.UnregisteredCause
	File  string
}

// The causes of an [Unregistered] tool.
const (
	NotImported         = source.NotImported
	BlueprintNotAdded   = source.BlueprintNotAdded
	NoFunctionAttribute = source.NoFunctionAttribute
	NoFunctionName      = source.NoFunctionName
)

// Describe implements [mapper.Details].
func (d Unregistered) Describe() (key, cause string) {
	switch d.Cause {
	case NotImported:
		cause = "the tools in " + d.File + " are not registered, because the app never loads this file"
	case BlueprintNotAdded:
		cause = "this tool is not registered, because it is not added to the function app of the entry file"
	case NoFunctionAttribute:
		cause = "this tool is not registered, because its method has no [Function] attribute"
	case NoFunctionName:
		cause = "this tool is not registered, because its method has no @FunctionName annotation"
	}
	return string(d.Cause) + " " + d.File, cause
}

// NoSuchTool is a name that ConfigureMcpTool is given and no tool has. Meant may be empty.
type NoSuchTool struct{ Name, Meant string }

// Describe implements [mapper.Details].
func (d NoSuchTool) Describe() (key, cause string) {
	return d.Name, "ConfigureMcpTool has no effect, because no tool is named " + wording.Quote(d.Name)
}

const mayHaveOthers = "the app may have tools that are not checked: "

// SourceGap is source code that may declare tools which were not found.
type SourceGap struct {
	Cause        source.GapCause
	File, Detail string
}

// Describe implements [mapper.Details].
func (d SourceGap) Describe() (key, cause string) {
	switch d.Cause {
	case source.UnreadableSource:
		cause = d.File + " can't be read, because " + d.Detail
	case source.TooComplex:
		cause = "its start-up code is too long or too deeply nested to follow"
	case source.NotFollowed:
		cause = "this code may register a tool, but it can't be followed"
	case source.AddedByLibrary:
		cause = "this call may add functions that can't be found in the app's source code"
	}
	return string(d.Cause) + " " + d.File, mayHaveOthers + cause
}

// OtherLanguage is a language whose source code is not read.
type OtherLanguage struct{ Name string }

// Describe implements [mapper.Details].
func (d OtherLanguage) Describe() (key, cause string) {
	return d.Name, mayHaveOthers + "xmcplint doesn't read " + d.Name
}

// NothingToRead is an app with neither source code nor binding files.
type NothingToRead struct{}

// Describe implements [mapper.Details].
func (NothingToRead) Describe() (key, cause string) {
	return "nothing", mayHaveOthers + "its folder has no source code and no binding files"
}

// UntypedMetadata is a .NET build's output without the source code.
type UntypedMetadata struct{}

// Describe implements [mapper.Details].
func (UntypedMetadata) Describe() (key, cause string) {
	return "metadata", mayHaveOthers + "functions.metadata doesn't have the types of the arguments"
}
