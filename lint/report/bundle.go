package report

import (
	"fmt"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper/wording"
)

var changeHeadings = []struct {
	kind    bundle.ChangeKind
	heading string
}{
	{bundle.Resolved, "References"},
	{bundle.Converted, "Swagger 2"},
	{bundle.Repaired, "Repairs"},
	{bundle.Skipped, "Left out or left as it is"},
}

// ChangeGroup is the changes of one kind.
type ChangeGroup struct {
	Heading string
	Changes []lint.Change
}

// ChangeGroups sorts the differences between a bundle and its sources by kind. No group is empty.
func ChangeGroups(changes []lint.Change) (groups []ChangeGroup) {
	byKind := map[bundle.ChangeKind][]lint.Change{}
	for _, change := range changes {
		byKind[change.Kind] = append(byKind[change.Kind], change)
	}
	for _, h := range changeHeadings {
		if len(byKind[h.kind]) > 0 {
			groups = append(groups, ChangeGroup{h.heading, byKind[h.kind]})
		}
	}
	return groups
}

// Of each kind of change, this many are shown without --verbose.
const changesShown = 10

// BundleChanges lists the differences between a bundle and its sources, followed by a blank line.
// References change no meaning, so they are listed only if it is verbose.
func BundleChanges(w Writer, changes []lint.Change, palette Palette, verbose bool) {
	for _, group := range ChangeGroups(changes) {
		shown := group.Changes
		if !verbose {
			if shown[0].Kind == bundle.Resolved {
				continue
			}
			shown = shown[:min(len(shown), changesShown)]
		}
		fmt.Fprintf(w, "%s (%d)\n", palette.bold(group.Heading), len(group.Changes))
		for _, change := range shown {
			fmt.Fprintf(w, "  %s\n", Line(MaskCredentials(change.At.String()+": "+change.Message)))
		}
		if rest := len(group.Changes) - len(shown); rest > 0 {
			fmt.Fprintf(w, "  %d more %s not shown; add --verbose\n", rest, wording.Plural(rest, "is", "are"))
		}
		fmt.Fprintln(w)
	}
}

// OutputState is how a bundle compares with the file that it is for.
type OutputState uint8

// The states of an output.
const (
	BundleMissing OutputState = iota
	BundleChanged
	BundleEdited
	BundleUnchanged
)

// BundleState is the state of one listener's output.
type BundleState struct {
	Output   string
	Listener *lint.Listener
	State    OutputState
	// HasErrors is set if the listener has a finding that is an error.
	HasErrors bool
}

// BundleStates says which bundles must be pasted into the gateway or, if they were only checked, be written again.
func BundleStates(w Writer, states []BundleState, onlyChecked bool) {
	if len(states) > 0 {
		fmt.Fprintln(w)
	}
	for _, s := range states {
		listener := s.Listener.Slug + " " + s.Listener.Version
		var text string
		switch {
		case s.State == BundleUnchanged:
			text = "is up to date"
		case s.State == BundleEdited:
			text = "was edited after it was bundled: make those edits in the sources, delete it and run xmcplint bundle"
		case onlyChecked && s.State == BundleMissing:
			text = "is missing: run xmcplint bundle"
		case onlyChecked:
			text = "is out of date: run xmcplint bundle"
		case s.HasErrors:
			text = "was written, but has errors: fix them before you paste it into the listener " + listener
		case s.State == BundleMissing:
			text = "is new: paste it into the listener " + listener
		default:
			text = "changed: paste it into the listener " + listener + " again"
		}
		fmt.Fprintln(w, Line(s.Output+" "+text))
	}
}
