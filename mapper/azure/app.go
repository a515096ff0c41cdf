// Package azure reads an Azure Functions app into the same kind of tools as package mapper makes. It models the MCP
// extension 1.6.0. Tools come from the app's source code or from its binding files, and nothing of the app is run.
//
// It decides the verdicts of the tools. What doesn't change a verdict, such as the content of an mcp.json, is
// returned as facts for the rules to check.
package azure

import (
	"path"
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// Files gives access to files by slash-separated names.
type Files interface {
	// List returns the names in a folder, or none if it can't be read. The names of folders end in a slash.
	List(folder string) []string
	Read(name string) ([]byte, error)
}

// App is a Functions app that shows signs of MCP.
type App struct {
	Folder string
	// At is the place for a finding about the whole app.
	At document.Span
	// Tools are the tools that were found, including the dropped ones.
	Tools []*mapper.Tool
	// Partial is set if the app may have more tools, which only a running host can list.
	Partial bool
	// SourceDigest is a hash of the code that may declare those tools. It is empty if there is no such code.
	SourceDigest string
	// Reasons are about the app as a whole. Each tool also has those whose effect is Drop.
	Reasons []*mapper.Reason

	// OptionalByDefault are the tools with an argument that could be marked as required, and is not marked either way.
	OptionalByDefault []*mapper.Tool
	// Host is host.json. It is nil for an app that is known only from its bindings or from a server.
	Host *document.Document
	// HasMCPTrigger is set if the app has a tool, prompt or resource trigger, even one that is not in Tools.
	HasMCPTrigger bool
	// HTTPTrigger is the first HTTP trigger of an app without tools, or the zero Span.
	HTTPTrigger document.Span
	// SyntaxErrors are those of its JSON files. A message may quote its file, even a secret one.
	SyntaxErrors []*document.SyntaxError
	// AuthorizationLevels are the values of webhookAuthorizationLevel in host.json and local.settings.json.
	AuthorizationLevels []AuthorizationLevel
	// Clients are the entries of the MCP clients' configs in the app's folder and above it.
	Clients []ClientEntry
}

// Complete reports whether all of the app's tools are known exactly.
func (a *App) Complete() bool {
	isInDoubt := func(t *mapper.Tool) bool { return t.Verdict == mapper.Uncertain || t.Unresolved }
	return !a.Partial && !slices.ContainsFunc(a.Tools, isInDoubt)
}

// reader gathers one app.
type reader struct {
	*App
	files Files
	// signsOfMCP is set by anything that shows that the app is meant to serve MCP.
	signsOfMCP bool

	// settings is local.settings.json, or nil.
	settings *document.Document
	// runtime is FUNCTIONS_WORKER_RUNTIME in lower case.
	runtime   string
	runtimeAt document.Span

	libraries []library
	// packageJSON is nil unless the app has one.
	packageJSON *document.Document
	// dotNetProject is the app's .csproj or .fsproj, or nil.
	dotNetProject *element
}

// Read returns the app whose host.json is in folder, or nil if nothing there shows signs of MCP.
// The configs of clients are looked for in that folder and in parents.
func Read(files Files, folder string, parents []string) *App {
	r := &reader{App: &App{Folder: folder}, files: files}
	if !r.readHost() {
		return nil
	}
	r.readLibraries(parents)
	declared := r.readDeclarations()
	if !r.signsOfMCP {
		return nil
	}
	r.doubtUnlisted(declared.Triggers)
	r.readClients(append([]string{folder}, parents...))
	r.addTools(declared, slices.Concat(r.unsupportedRuntimes(), r.oldLibraries(declared), r.missingExtension(declared)))
	return r.App
}

// ReadBindings returns the tools of one function.json, functions.metadata or saved /admin/functions reply.
// It returns nil if doc is none of these.
func ReadBindings(doc *document.Document) *App {
	declared := readBindingFiles(doc)
	if !declared.hasFunctions {
		return nil
	}
	app := &App{Folder: doc.Name, At: doc.Range(0, 0)}
	app.addTools(declared, nil)
	return app
}

// Served returns the app in folder with the tools that the host at source has listed.
func Served(folder, source string, tools []*mapper.Tool) *App {
	app := &App{Folder: folder, At: document.SourceOf(source, "").Range(0, 0), HasMCPTrigger: len(tools) > 0}
	for _, original := range mapper.Listed(tools) {
		tool := *original
		tool.Origin = mapper.Origin{Kind: mapper.Function, File: folder, Function: tool.Name}
		app.Tools = append(app.Tools, &tool)
	}
	return app
}

func (r *reader) name(parts ...string) string { return path.Join(r.Folder, path.Join(parts...)) }

// readText returns nil for a file that is missing or too large.
func (r *reader) readText(name string) *document.Source {
	content, err := r.files.Read(name)
	if err != nil || len(content) > document.MaxBytes {
		return nil
	}
	return document.NewSource(name, content)
}

// MayHoldSecrets reports whether a file's text must never be shown.
func MayHoldSecrets(name string) bool {
	base := strings.ToLower(path.Base(name))
	return base == "local.settings.json" || IsClientFile(base)
}

// parseJSON returns nil for a file that is missing or too large.
func (r *reader) parseJSON(name string) *document.Document {
	source := r.readText(name)
	if source == nil {
		return nil
	}
	source.Secret = MayHoldSecrets(name)
	return document.ParseSource(source, document.JSON)
}

// readJSON is parseJSON for a file whose syntax errors are reported.
func (r *reader) readJSON(name string) *document.Document {
	doc := r.parseJSON(name)
	if doc != nil && doc.Err != nil && doc.Err.Cause == document.Malformed {
		r.SyntaxErrors = append(r.SyntaxErrors, doc.Err)
	}
	return doc
}
