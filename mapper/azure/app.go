// Package azure reads an Azure Functions app's files into the same kind of tools
// as package mapper makes. It models the MCP extension 1.6.0, and parses no source code.
package azure

import (
	"path"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// The codes of an app's reasons.
const (
	UnreadableFile     mapper.Code = "azure-unreadable-file"
	MalformedBinding   mapper.Code = "azure-malformed-binding"
	DuplicateName      mapper.Code = "azure-duplicate-name"
	IgnoredKey         mapper.Code = "azure-ignored-key"
	NoToolTrigger      mapper.Code = "azure-no-tool-trigger"
	NotChecked         mapper.Code = "azure-not-checked"
	UnsupportedRuntime mapper.Code = "azure-unsupported-runtime"
	OldLibrary         mapper.Code = "azure-old-library"
	MissingExtension   mapper.Code = "azure-missing-extension"
	AuthorizationLevel mapper.Code = "azure-authorization-level"
	Anonymous          mapper.Code = "azure-anonymous"
	WrongRoute         mapper.Code = "azure-wrong-route"
	SSERoute           mapper.Code = "azure-sse-route"
	MissingKey         mapper.Code = "azure-missing-key"
	LiteralKey         mapper.Code = "azure-literal-key"
)

// Files gives access to files by slash-separated names.
type Files interface {
	// List returns the names in a folder, those of folders ending in a slash, or none if it can't be read.
	List(folder string) []string
	Read(name string) ([]byte, error)
}

// App is a Functions app that shows signs of MCP.
type App struct {
	Folder string
	// Tools are those that its bindings describe in full, dropped ones too.
	Tools []*mapper.Tool
	// Partial is set where it may have more tools, which only a running host can show.
	Partial bool
	// Reasons are about the app as a whole. Those that drop are also each tool's.
	Reasons []*mapper.Reason
}

// Listed returns the tools that agents will see.
func (a *App) Listed() []*mapper.Tool { return mapper.Listed(a.Tools) }

// reader gathers one app.
type reader struct {
	*App
	files   Files
	entries []string
	host    *document.Document

	// What has been seen so far.
	signsOfMCP, dotNet, extensionProject, anonymous bool
	bindings                                        bindingsSeen
}

// Read returns the app whose host.json is in folder, or nil if nothing there shows
// signs of MCP. Clients' mcp.json files are looked for there and in the parents given.
func Read(files Files, folder string, parents []string) *App {
	r := &reader{App: &App{Folder: folder}, files: files, entries: files.List(folder)}
	if r.host = r.readJSON(r.name("host.json"), false); r.host == nil {
		return nil
	}
	r.signsOfMCP = r.host.Root.Folded("extensions", "mcp") != nil || r.host.Err != nil && strings.Contains(strings.ToLower(r.host.Text), `"mcp"`)
	for _, doc := range r.bindingFiles() {
		r.readBindings(doc)
	}
	settings := r.readJSON(r.name("local.settings.json"), true)
	r.checkRuntime(settings)
	r.checkLibraries()
	r.checkAuthorizationLevel(settings)
	toolsInSource := r.bindings.toolTriggers == 0 && r.searchSource()
	if !r.signsOfMCP {
		return nil
	}
	r.checkExtension()
	r.checkClients(append([]string{folder}, parents...), settings)
	r.conclude(toolsInSource, r.host.Range(0, 0))
	return r.App
}

// ReadBindings returns the tools of one function.json, functions.metadata or saved
// /admin/functions reply, or nil if doc is none of them.
func ReadBindings(doc *document.Document) *App {
	r := &reader{App: &App{Folder: doc.Name}}
	if r.readBindings(doc); !r.bindings.any {
		return nil
	}
	r.conclude(false, doc.Range(0, 0))
	return r.App
}

// Served returns the app in folder as the host at source has listed it.
func Served(folder, source string, tools []*mapper.Tool) *App {
	r := &reader{App: &App{Folder: folder}}
	for _, original := range tools {
		tool := *original
		tool.Origin = mapper.Origin{Kind: mapper.Function, File: folder, Function: tool.Name}
		r.Tools = append(r.Tools, &tool)
	}
	if len(tools) == 0 {
		r.note(NoToolTrigger, document.SourceOf(source, "").Range(0, 0), "MCP is set up, but the app serves no tools")
	}
	return r.App
}

func (r *reader) conclude(toolsInSource bool, start document.Span) {
	switch seen := r.bindings; {
	case seen.untyped.Source != nil:
		r.Partial = true
		r.note(NotChecked, seen.untyped, "C# metadata lacks the types of arguments, so these tools are not checked offline")
	case seen.toolTriggers > 0:
	case toolsInSource:
		r.Partial = true
		r.note(NotChecked, start, "this app's tools are not checked offline: they are declared only in source code")
	case !seen.any:
		r.Partial = true
		r.note(NotChecked, start, "this app's tools are not checked offline: no binding file here declares any")
	case seen.httpTrigger.Source != nil:
		r.note(NoToolTrigger, seen.httpTrigger, "MCP is set up, but no function has an mcpToolTrigger, and an HTTP trigger is no tool")
	case !seen.otherMCPTrigger:
		r.note(NoToolTrigger, start, "MCP is set up, but no function has an mcpToolTrigger")
	}
	for _, reason := range r.Reasons {
		for _, tool := range r.Tools {
			if reason.Effect == mapper.Drop {
				tool.Add(reason)
			}
		}
	}
}

func (r *reader) name(parts ...string) string { return path.Join(r.Folder, path.Join(parts...)) }

// readJSON returns nil for a file that is missing. Secret files are never shown in excerpts.
func (r *reader) readJSON(name string, secret bool) *document.Document {
	content, err := r.files.Read(name)
	if err != nil || len(content) > document.MaxBytes {
		return nil
	}
	source := document.NewSource(name, content)
	source.Secret = secret
	doc := document.ParseSource(source, document.JSON)
	if doc.Err != nil && doc.Err.Cause == document.Malformed {
		cause := path.Base(name) + " can't be read: " + doc.Err.Message
		if secret {
			cause = path.Base(name) + " is not valid JSON"
		}
		r.note(UnreadableFile, doc.Err.At, cause)
	}
	return doc
}

func reason(code mapper.Code, effect mapper.Effect, at document.Span, cause string) *mapper.Reason {
	return &mapper.Reason{Code: code, Effect: effect, Key: cause, Place: mapper.Place{At: at}, Cause: cause}
}

func (r *reader) note(code mapper.Code, at document.Span, cause string) {
	r.Reasons = append(r.Reasons, reason(code, mapper.Remark, at, cause))
}

// fail records what keeps the whole app from serving tools.
func (r *reader) fail(code mapper.Code, at document.Span, cause string) {
	r.Reasons = append(r.Reasons, reason(code, mapper.Drop, at, cause))
}
