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
