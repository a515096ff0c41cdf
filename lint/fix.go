package lint

import (
	"errors"
	"slices"
	"sync"

	"xmcplint/lint/bundle"
	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
)

// Fix removes a finding by editing the file that it is in. Findings that share one are fixed together.
type Fix struct {
	Title string
	Kind  FixKind
	Edits []edit.Edit
	// ChangesCalls is set for a repair after which other HTTP callers must send their requests in another form.
	ChangesCalls bool

	// change refers to the document's tree, so it is removed when the listener is finished.
	change *edit.Change
	// undoesTypo is set where the edits are all that is known, since the tree is not what the author meant.
	undoesTypo bool
}

// FixKind is what a fix may do to the tools.
type FixKind uint8

// The kinds of fix.
const (
	// Safe fixes change no tool's name, description or schema, and publish nothing.
	Safe FixKind = iota
	// Repair writes the same API in a form that the gateway reads. It opts nothing in and renames nothing.
	Repair
	// Guess is a repair that assumes something about the handler, so a bundle doesn't make it unasked.
	Guess
	// Correction writes what the author probably meant. It may publish or change a tool.
	Correction
)

// AllFixes are the kinds that --unsafe-fixes applies.
var AllFixes = []FixKind{Safe, Repair, Guess, Correction}

// SafeFix returns a [Safe] fix, or nil if the edit package has declined the change.
func SafeFix(title string, change *edit.Change) *Fix { return newFix(title, Safe, change) }

// RepairFix is [SafeFix] for a [Repair].
func RepairFix(title string, change *edit.Change) *Fix { return newFix(title, Repair, change) }

// UnsafeFix is [SafeFix] for a [Correction].
func UnsafeFix(title string, change *edit.Change) *Fix { return newFix(title, Correction, change) }

func newFix(title string, kind FixKind, change *edit.Change) *Fix {
	if change == nil {
		return nil
	}
	return &Fix{Title: title, Kind: kind, Edits: change.Edits, change: change}
}

// IsSafe reports whether --fix applies it.
func (f *Fix) IsSafe() bool { return f.Kind == Safe }

// Rewrite is a listener's file with its fixes applied.
type Rewrite struct {
	// Original is the file's content as it was read, and Text the new text, decoded.
	Original []byte
	Text     string
	// Rounds are the edits that led there. Each round applies to the text that the one before it left.
	Rounds [][]edit.Edit
	// Fixed are the findings that are gone. Each has its place in the text of its round.
	Fixed []*Finding
}

// AfterFixes returns the result for the files as they are once every [Listener.Rewrite] is written.
func (r *Result) AfterFixes() *Result {
	if r.run == nil {
		parts := make([]*Result, len(r.parts))
		for i, part := range r.parts {
			parts[i] = part.AfterFixes()
		}
		return Combine(parts...)
	}
	units, texts := slices.Clone(r.units), map[string]string{}
	for i, u := range units {
		if u.fixed != nil {
			units[i], texts[r.run.Files[i].realName()] = u.fixed, u.listener.Rewrite.Text
		}
	}
	r.run.recheckUsers(units, texts)
	return r.run.assemble(units)
}

// finishFixes applies the fixes that the run asks for, and leaves on each finding only a fix that works.
func (r *run) finishFixes(file File, start examined, content []byte) *unit {
	f := fixer{run: r, file: file}
	last := start
	if outcome := f.fixAll(start, r.Fixes); len(outcome.Fixed) > 0 {
		last, outcome.Original = outcome.examined, content
		start.fixed, start.listener.Rewrite = last.unit, outcome.Rewrite
		start.newNames = newNames(start, last)
		forgetChanges(outcome.Fixed)
	}
	// The other kinds are known to work when they are offered. What a correction uncovers can't be known without trying.
	trial := fixOutcome{examined: last}
	if !slices.Contains(r.Fixes, Correction) {
		f.isTrial = true
		trial = f.fixAll(last, []FixKind{Correction})
		start.newNames = append(start.newNames, newNames(last, trial.examined)...)
	}
	remaining := sync.OnceValue(func() tally { return tallyOf(trial.findings) })
	for _, finding := range last.findings {
		wasTried := finding.Fix != nil && (finding.Fix.Kind == Correction || slices.Contains(r.Fixes, finding.Fix.Kind))
		if wasTried && remaining().take(finding, finding.Source) != finding {
			finding.Fix = nil
		}
	}
	forgetChanges(start.findings)
	forgetChanges(last.findings)
	return start.unit
}

// withdrawFix removes the finding's fix, if it has one, and says why.
func (f *Finding) withdrawFix(reason string) {
	if f.Fix != nil {
		f.Fix, f.Help = nil, f.Help+" (there is no automatic fix, because "+reason+")"
	}
}

// mayFix returns the reason if no fix may edit a file.
func (r *run) mayFix(doc *document.Document) error {
	switch {
	case bundle.HasMarker(doc):
		return errors.New("this file is a bundle; fix its source, and run xmcplint bundle again")
	case r.MayFix != nil:
		return r.MayFix(doc.Name)
	}
	return nil
}

func forgetChanges(findings []*Finding) {
	for _, f := range findings {
		if f.Fix != nil {
			f.Fix.change = nil
		}
	}
}

func newNames(before, after examined) []string {
	if before.unit == after.unit {
		return nil
	}
	had := listedNames(before.listener.Tools)
	var names []string
	for name := range listedNames(after.listener.Tools) {
		if !had[name] {
			names = append(names, name)
		}
	}
	return names
}

func listedNames(tools []*Tool) map[string]bool {
	names := map[string]bool{}
	for _, tool := range appendListed(nil, tools) {
		names[tool.Name] = true
	}
	return names
}
