package azure

import (
	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/wording"
)

// The codes of the reasons of an app and its tools.
const (
	UnsupportedRuntime mapper.Code = "azure-unsupported-runtime"
	OldLibrary         mapper.Code = "azure-old-library"
	MissingExtension   mapper.Code = "azure-missing-extension"
	MalformedBinding   mapper.Code = "azure-malformed-binding"
	DuplicateName      mapper.Code = "azure-duplicate-name"
	UnresolvedTool     mapper.Code = "azure-unresolved-tool"
	IgnoredKey         mapper.Code = "azure-ignored-key"
	NotChecked         mapper.Code = "azure-not-checked"
	UnregisteredTool   mapper.Code = "azure-unregistered-tool"
	UnknownToolName    mapper.Code = "azure-unknown-tool-name"
)

// This file has the details of the reasons that drop a tool.

// OtherRuntime is a language that has no MCP trigger.
type OtherRuntime struct{ Name string }

// Describe implements [mapper.Details].
func (d OtherRuntime) Describe() (key, cause string) {
	return d.Name, "the MCP extension doesn't support the runtime " + wording.Quote(d.Name)
}

// InProcess is the in-process model of .NET. Sign is what shows it.
type InProcess struct{ Sign string }

// Describe implements [mapper.Details].
func (d InProcess) Describe() (key, cause string) {
	return "in-process", d.Sign + " means the in-process model, and the MCP extension needs the isolated worker model"
}

// TooOld is a library whose version can't reach the minimum for a feature that the app uses.
type TooOld struct{ Library, Written, Minimum, Feature string }

// Describe implements [mapper.Details].
func (d TooOld) Describe() (key, cause string) {
	return d.Library, d.Feature + " needs " + d.Library + " " + d.Minimum +
		" or later, but the app has " + wording.Quote(d.Written)
}

// NoBundle is an app that gets the MCP extension from nowhere.
type NoBundle struct{}

// Describe implements [mapper.Details].
func (NoBundle) Describe() (key, cause string) {
	return "no-bundle", "host.json has no extensionBundle, and no extensions.csproj refers to the MCP extension"
}

// OldBundle is a range of bundles that ends before the MCP extension was added.
type OldBundle struct{ Range, Minimum string }

// Describe implements [mapper.Details].
func (d OldBundle) Describe() (key, cause string) {
	return "old-bundle", "no bundle in " + wording.Quote(d.Range) + " has the MCP extension, which was added in " + d.Minimum
}

// NameTaken is a tool whose name an earlier tool has, in any letter case.
type NameTaken struct {
	Name   string
	Holder mapper.Origin
}

// Describe implements [mapper.Details].
func (d NameTaken) Describe() (key, cause string) {
	return d.Name, d.Holder.Label() + " already has the name " + wording.Quote(d.Name) + ", so the host fails at start-up"
}

// FunctionTaken is a tool whose function has the same name as an earlier one.
type FunctionTaken struct{ Name string }

// Describe implements [mapper.Details].
func (d FunctionTaken) Describe() (key, cause string) {
	return "function", "another function is also named " + wording.Quote(d.Name) + ", and only one of them can be registered"
}

// Fault is what is wrong with a field of a trigger.
type Fault uint8

// The faults.
const (
	IsMissing Fault = iota
	// IsNotString is a field that should hold JSON in a string, and IsNotJSON is such a string with a syntax error.
	IsNotString
	IsNotJSON
	IsNotText
	IsNotBoolean
	IsNotList
	IsNotObject
	IsNotObjectSchema
)

// Malformed is a field of a trigger that the host throws on. Detail is the kind of its value, or a syntax error.
type Malformed struct {
	Field  string
	Fault  Fault
	Detail string
}

// Describe implements [mapper.Details].
func (d Malformed) Describe() (key, cause string) {
	switch d.Fault {
	case IsMissing:
		cause = "its trigger has no " + d.Field
	case IsNotJSON:
		cause = d.Field + " can't be read (" + d.Detail + ")"
	case IsNotObjectSchema:
		cause = d.Field + ` is not a schema with "type": "object", an object as "properties" and a list as "required"`
	default:
		expected := map[Fault]string{IsNotString: "a string that holds JSON", IsNotText: "a string",
			IsNotBoolean: "true or false", IsNotList: "a list", IsNotObject: "an object"}
		cause = d.Field + " is " + d.Detail + " instead of " + expected[d.Fault]
	}
	return d.Field, cause + ", so the host fails at start-up"
}

// LibraryThrows is a registration that the app's library refuses.
type LibraryThrows struct {
	Cause binding.FailureCause
	Key   string
}

// NotProperties is the cause of a [LibraryThrows] that is not about a missing key.
const NotProperties = binding.NotProperties

// Describe implements [mapper.Details].
func (d LibraryThrows) Describe() (key, cause string) {
	switch d.Cause {
	case binding.MissingOption:
		cause = "it has no " + d.Key
	case binding.MissingPropertyKey:
		cause = "a property has no " + d.Key
	case binding.NotProperties:
		cause = "toolProperties is neither a list of properties nor an object of arg helpers (zod worked only in version 4.8.0)"
	}
	return string(d.Cause) + " " + d.Key, cause + ", so the library throws an error when the app starts"
}
