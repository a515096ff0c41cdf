package lint

import (
	"xmcplint/lint/edit"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Finding is one cause at one place, with all the tools that it hits.
type Finding struct {
	// Rule and Severity are set by the run.
	Rule     *Rule
	Severity Severity

	Tools   []*mapper.Tool
	Outcome Outcome
	// Cause must name no line, and no count that other edits change: it is part of the finding's identity.
	Cause string
	Help  string

	mapper.Place
	Related []mapper.Place
	Trail   []document.Span

	// Fix is nil where there is none.
	Fix *Fix
}

// Outcome is what happens to one tool or to many, such as "is dropped" and "are
// dropped". For a finding with no tools, One is a whole clause.
type Outcome struct{ One, Many string }

// Fix mends a finding by edits to the file that it is in. Findings that share one are mended together.
type Fix struct {
	Title string
	// Safe fixes change no tool's name, description or schema, and publish nothing.
	Safe bool
	*edit.Change
}

// SafeFix returns nil where there is no change, which is how the edit package declines.
func SafeFix(title string, change *edit.Change) *Fix { return newFix(title, true, change) }

// UnsafeFix is [SafeFix] for a fix that may publish or change a tool.
func UnsafeFix(title string, change *edit.Change) *Fix { return newFix(title, false, change) }

func newFix(title string, safe bool, change *edit.Change) *Fix {
	if change == nil {
		return nil
	}
	return &Fix{title, safe, change}
}

// File returns the name of the file that the finding is in.
func (f *Finding) File() string { return f.At.Source.Name }

// Message leads with the consequence, and then gives the cause.
func (f *Finding) Message() string {
	lead := f.Outcome.One
	if len(f.Tools) > 0 {
		lead = wording.ListOf(f.Tools, func(t *mapper.Tool) string { return wording.Shorten(t.Origin.Label(), 200) })
		if f.Outcome.One != "" {
			lead += " " + wording.Plural(len(f.Tools), f.Outcome.One, f.Outcome.Many)
		}
	}
	if lead == "" {
		return f.Cause
	}
	return lead + ": " + f.Cause
}

// Hit adds a tool to the finding. Rules go tool by tool, so a repeat can only be the last one.
func (f *Finding) Hit(tool *mapper.Tool) {
	if len(f.Tools) == 0 || f.Tools[len(f.Tools)-1] != tool {
		f.Tools = append(f.Tools, tool)
	}
}
