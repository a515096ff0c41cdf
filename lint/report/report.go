// Package report writes findings, tool lists and changes in every output format.
// Text that comes from users' files stays text in all of them: see escape.go.
package report

import (
	"bufio"
	"cmp"

	"xmcplint/lint"
	"xmcplint/mapper/document"
)

// Writer is where reports go. It keeps the first error until it is flushed.
type Writer = *bufio.Writer

// Check is the result of a check, and what formats need to show it. Every field may be left at its zero value.
type Check struct {
	lint.Result
	// FailOn is the severity from which findings fail the run. The default is [lint.Error].
	FailOn lint.Severity
	// SlugGuessed is by file.
	SlugGuessed map[string]bool
	// RepoPath makes a file's name relative to the repository.
	RepoPath func(name string) string
	Version  string

	Palette Palette
	Verbose bool

	hidden hiddenFindings
}

func (c *Check) repoPath(name string) string {
	if c.RepoPath == nil {
		return name
	}
	return c.RepoPath(name)
}

func (c *Check) fails(f *lint.Finding) bool { return f.Severity.Reaches(cmp.Or(c.FailOn, lint.Error)) }

// Format is a way to write a check.
type Format struct {
	Name  string
	Write func(Writer, *Check)
	// HasSummary is set if it ends with lines for people, which include [Check.HiddenNote].
	HasSummary bool
}

// Formats are all of them, the default first.
var Formats = []Format{
	{"text", writeText, true}, {"concise", writeConcise, true}, {"json", writeJSON, false}, {"sarif", writeSARIF, false},
	{"github", writeGitHub, true}, {"azure-pipelines", writeAzurePipelines, true}, {"junit", writeJUnit, false},
	{"markdown", writeMarkdown, true},
}

func withHelp(f *lint.Finding) string {
	if f.Help == "" {
		return f.Message()
	}
	return f.Message() + "; help: " + f.Help
}

// location returns "file:line:column" under another name for the file.
func location(name string, at lint.Location) string {
	at.File = name
	return at.String()
}

// IsJSONReport reports whether a text is a report in the format json or sarif.
func IsJSONReport(text string) bool {
	root := document.ParseSource(document.SourceOf("", text), document.JSON).Root
	return root.Get("findings").Is(document.List) || root.Get("runs").Is(document.List)
}
