// Package source finds the tool triggers that an app's source code declares, as each language's library builds them.
package source

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/binding"
	"xmcplint/mapper/azure/internal/fold"
	"xmcplint/mapper/azure/internal/tokens"
	"xmcplint/mapper/document"
)

var languages = map[string]tokens.Language{
	".py": tokens.Python, ".cs": tokens.CSharp, ".java": tokens.Java,
	".js": tokens.JavaScript, ".mjs": tokens.JavaScript, ".cjs": tokens.JavaScript,
	".ts": tokens.JavaScript, ".mts": tokens.JavaScript, ".cts": tokens.JavaScript,
}

// LanguageOf returns the language of a file, or 0 if it is not one that can be read.
func LanguageOf(name string) tokens.Language { return languages[path.Ext(name)] }

// App is the source code of an app, with what its project files say about it.
type App struct {
	Folder   string
	Language tokens.Language
	// Sources are its files in that language, in a fixed order.
	Sources []*document.Source
	// Entries are the files that a Python or Node worker loads.
	Entries []string
	// UnknownEntry is where the entries are set, if they can't be told from that.
	UnknownEntry document.Span

	// DataFiles returns the app's JSON, YAML and other data files that have one of these names, in a fixed order.
	DataFiles func(names []string) []*document.Source

	Node      NodeLibrary
	Extension DotNetExtension
}

// Result is what the source code declares.
type Result struct {
	Triggers []*binding.Trigger
	// Gaps are the places that may declare more tools.
	Gaps []Gap
	// Unregistered are the tools that are written, but never reach the host.
	Unregistered []binding.Problem
	// UnknownNames are the names that ConfigureMcpTool is given and no tool has.
	UnknownNames []binding.Problem
	// Resources are the URIs of the MCP resources. An unknown one may be any.
	Resources []*fold.Value
	// Styles are the ways of declaring a tool that are used.
	Styles map[Style]bool
	// HTTPTrigger is the first HTTP trigger.
	HTTPTrigger document.Span
	// HasOtherMCP is set if there are MCP prompts or resources.
	HasOtherMCP bool
	// Digest returns a hash of the code that may declare tools. It leaves out handlers, and the triggers at known.
	Digest func(known map[document.Span]bool) string
}

// Gap is a place that may declare tools which were not found.
type Gap struct {
	Cause GapCause
	At    document.Span
	// Detail says why a file is unreadable.
	Detail string
}

// GapCause is the kind of a [Gap]. Key is stable.
type GapCause struct{ Key, Text string }

// The causes.
var (
	UnreadableSource = GapCause{"unreadable-source", "FILE can't be read, because "}
	tooComplex       = GapCause{"too-complex", "its start-up code is too long or too deeply nested to follow"}
	notFollowed      = GapCause{"not-followed", "this code may register a tool, but it can't be followed"}
	addedByLibrary   = GapCause{"added-by-library", "this code may add functions that can't be found in the app's source code"}
)

// unregistered records a tool that never reaches the host.
func (r *reader) unregistered(at document.Span, key, cause, help string) {
	key += " " + strings.TrimPrefix(at.Source.Name, r.Folder+"/")
	r.Unregistered = append(r.Unregistered, binding.Problem{At: at, Key: key, Cause: cause, Help: help})
}

// missingOption is the failure of a registration that lacks something which its library needs.
func missingOption(at document.Span, name string) *binding.Problem {
	return &binding.Problem{At: at, Key: "missing-option " + name, Cause: "it has no " + name + libraryThrows, Help: "add " + name}
}

const libraryThrows = ", so the library throws an error when the app starts"

// Style is a way to declare a tool that needs some version of a library. Its text is how the code writes it.
type Style string

// The styles.
const (
	PythonTrigger   Style = "mcp_tool_trigger"
	PythonTypeHints Style = "mcp_tool"
	NodeTool        Style = "app.mcpTool"
	NodeArg         Style = "arg"
	JavaAnnotation  Style = "@McpToolTrigger"
)

// The most source code that is read for one app. At about 2 MB a second, more would be a long wait.
const maxTotalBytes = 4 << 20

// reader is what the languages share.
type reader struct {
	App
	Result
	byName    map[string]*document.Source
	scanned   map[*document.Source]scanned
	bytesRead int
	// irrelevantCode returns the code that no unknown value comes from, given the starts of the known triggers.
	irrelevantCode func(isKnown map[offset]bool) []document.Span
	// mayLoadAnyFile is set if it is not known which files the app loads.
	mayLoadAnyFile bool
}

type scanned struct {
	code tokens.List
	err  *document.SyntaxError
}

// Read returns what an app's source code declares.
func Read(app App) Result {
	r := &reader{App: app, byName: map[string]*document.Source{}, scanned: map[*document.Source]scanned{}}
	r.Styles = map[Style]bool{}
	for _, source := range app.Sources {
		r.byName[source.Name] = source
	}
	switch app.Language {
	case tokens.Python:
		r.readPython()
	case tokens.JavaScript:
		r.readNode()
	case tokens.CSharp:
		r.readCSharp()
	case tokens.Java:
		r.readJava()
	}
	if r.irrelevantCode != nil {
		r.Digest = r.digest
	}
	if len(r.Triggers) == 0 {
		r.findOtherTriggers()
	}
	return r.Result
}

// scan returns the tokens of a file. A file that can't be read is a gap if it may declare or import tools.
func (r *reader) scan(source *document.Source) tokens.List { return r.scanFile(source, false).code }

func (r *reader) scanFile(source *document.Source, isImported bool) scanned {
	result, done := r.scanned[source]
	if done {
		return result
	}
	if r.bytesRead > maxTotalBytes {
		message := fmt.Sprintf("the app has more than %d MiB of source code", maxTotalBytes>>20)
		result.err = &document.SyntaxError{At: source.Range(0, 0), Message: message}
	} else {
		result.code, result.err = tokens.Scan(source, r.Language)
		r.bytesRead += min(len(source.Text), tokens.MaxBytes)
	}
	r.scanned[source] = result
	if result.err != nil && (MentionsMCP(source.Text) || isImported) {
		r.Gaps = append(r.Gaps, Gap{UnreadableSource, result.err.At, result.err.Message})
	}
	return result
}

var (
	toolWords = []string{"cpToolTrigger", "cptooltrigger", "ConfigureMcpTool", "mcpTool(", ".mcpTool", ".mcp_tool",
		`["mcpTool"]`, `['mcpTool']`, "{mcpTool:", "{ mcpTool:"}
	otherWords = []string{"cpResourceTrigger", "cpPromptTrigger", ".mcpResource", ".mcpPrompt", ".mcp_resource", ".mcp_prompt"}
)

// MentionsMCP reports whether source code has the name of an MCP trigger, in a comment or not.
func MentionsMCP(text string) bool { return mentions(text, toolWords) || mentions(text, otherWords) }

func mentions(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// The names that declare each kind of trigger, in any of the languages.
var (
	httpNames  = []string{"HttpTrigger", "route", "http"}
	otherNames = []string{"McpResourceTrigger", "McpPromptTrigger", "mcpResource", "mcpPrompt",
		"mcp_resource", "mcp_resource_trigger", "mcp_prompt", "mcp_prompt_trigger"}
)

// findOtherTriggers looks for what an app without tools has instead.
func (r *reader) findOtherTriggers() {
	for _, source := range r.Sources {
		needsHTTP := r.HTTPTrigger.Source == nil && mentions(source.Text, []string{"HttpTrigger", ".route(", ".http("})
		if r.HasOtherMCP || !needsHTTP && !mentions(source.Text, otherWords) {
			continue
		}
		for list, i := range r.scan(source).Walk() {
			isCalled := list.At(i + 1).Is("(")
			if isCalled && list[i].Is(httpNames...) {
				r.HTTPTrigger = cmp.Or(r.HTTPTrigger, list[i].At)
			}
			isGeneric := isText(&list[i], binding.ResourceTrigger) || isText(&list[i], binding.PromptTrigger)
			if isGeneric || isCalled && list[i].Is(otherNames...) {
				r.HasOtherMCP = true
			}
		}
	}
}

// isText reports whether a token is a string with this text, in any letter case.
func isText(token *tokens.Token, text string) bool {
	return len(token.Parts) == 1 && document.SameFolded(token.Parts[0].Text, text)
}
