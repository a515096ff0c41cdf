package azure

import (
	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/source"
	"xmcplint/mapper/document"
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
	MissingResource    mapper.Code = "azure-missing-resource"
	UndeclaredArgument mapper.Code = "azure-undeclared-argument"
)

// Problem is the details of every reason in this package.
type Problem = binding.Problem

func newReason(code mapper.Code, effect mapper.Effect, problem Problem) *mapper.Reason {
	return mapper.NewReason(code, effect, problem.At, problem)
}

func notChecked(at document.Span, key, cause string) *mapper.Reason {
	return newReason(NotChecked, mapper.Remark, Problem{At: at, Key: key, Cause: "the app may have tools that are not checked: " + cause})
}

// The causes of doubt, with CODE for the code that each is about.
var doubts = map[binding.DoubtCause]string{
	binding.UnknownValue:         "it depends on CODE, which can't be resolved without running the app",
	binding.UnknownType:          "it depends on the type CODE, whose definition can't be resolved from the app's source code",
	binding.UnknownDecorator:     "CODE may change the function's name, docstring or parameters",
	binding.UnknownTypeHint:      "the library may not recognize the type hint CODE, and then takes it for a required string",
	binding.UnknownConfiguration: "it may be changed by CODE, which can't be followed",
	binding.UnknownLibrary:       "the app uses a preview of @azure/functions, and it is not known how that preview reads a tool",
	binding.PreviewSignature:     "the signature of McpToolProperty changed in 1.0.0, and its third argument is now isRequired, not CODE",
	binding.Conditional:          "whether it is registered depends on CODE",
	binding.UnknownApp:           "it is not clear that it is registered with the function app",
	binding.UnknownImport:        "it is not clear that the app loads its file",
}

var gapCauses = map[source.GapCause]string{
	source.TooComplex:     "its start-up code is too long or too deeply nested to follow",
	source.NotFollowed:    "this code may register a tool, but it can't be followed",
	source.AddedByLibrary: "this code may add functions that can't be found in the app's source code",
}
