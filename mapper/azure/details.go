package azure

import (
	"xmcplint/mapper"
	"xmcplint/mapper/azure/internal/binding"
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
	return &mapper.Reason{
		Code: code, Effect: effect, Key: problem.Key, Cause: problem.Cause, Details: problem, Place: mapper.Place{At: problem.At},
	}
}

func notChecked(at document.Span, key, cause string) *mapper.Reason {
	cause = "the app may have tools that are not checked: " + cause
	return newReason(NotChecked, mapper.Remark, Problem{At: at, Key: key, Cause: cause})
}
