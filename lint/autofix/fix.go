// Package autofix applies fixes in memory, and keeps only those whose result it has checked.
//
// [Apply] works in rounds. Each round applies all fixes that don't overlap, checks the listener again, and asks for a
// verdict. If that is bad, it looks for the fixes to blame (blame.go) and tries the others. [Tools] gives the part of
// the verdict that is about tools. Package lint supplies the checks.
package autofix

import "xmcplint/lint/edit"

// Fix removes a finding by editing the file that it is in. Findings that share one are fixed together.
type Fix struct {
	Title string
	Kind  Kind
	Edits []edit.Edit
	// ChangesCalls is set for a repair after which other HTTP callers must send their requests in another form.
	ChangesCalls bool

	// IsLocal is set for a correction that only changes which values an argument takes. It can't lose a tool and
	// explains no other finding, so it is offered without a trial.
	IsLocal bool
	// Change refers to the document's tree, so it is removed when the listener is finished.
	Change *edit.Change
	// UndoesTypo is set where the edits are all that is known, since the tree is not what the author meant.
	UndoesTypo bool
}

// Kind is what a fix may do to the tools.
type Kind uint8

// The kinds of fix.
const (
	// Safe fixes change no tool's name, description or schema, and publish nothing.
	Safe Kind = iota
	// Repair writes the same API in a form that the gateway reads. It opts nothing in and renames nothing.
	Repair
	// Guess is a repair that assumes something about the handler, so a bundle doesn't make it unasked.
	Guess
	// Correction writes what the author probably meant. It may publish or change a tool.
	Correction
)

// AllKinds are the kinds that --unsafe-fixes applies.
var AllKinds = []Kind{Safe, Repair, Guess, Correction}

// NewSafe returns a [Safe] fix, or nil if the edit package has declined the change.
func NewSafe(title string, change *edit.Change) *Fix { return newFix(title, Safe, change) }

// NewRepair is [NewSafe] for a [Repair].
func NewRepair(title string, change *edit.Change) *Fix { return newFix(title, Repair, change) }

// NewCorrection is [NewSafe] for a [Correction].
func NewCorrection(title string, change *edit.Change) *Fix { return newFix(title, Correction, change) }

func newFix(title string, kind Kind, change *edit.Change) *Fix {
	if change == nil {
		return nil
	}
	return &Fix{Title: title, Kind: kind, Edits: change.Edits, Change: change}
}

// IsSafe reports whether --fix applies it.
func (f *Fix) IsSafe() bool { return f.Kind == Safe }
