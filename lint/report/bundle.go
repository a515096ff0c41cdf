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

// Of each kind of change, this many are shown without --verbose.
const changesShown = 10

// BundleChanges lists the differences between a bundle and its sources, followed by a blank line.
func BundleChanges(w Writer, changes []lint.Change, palette Palette, verbose bool) {
	byKind := map[bundle.ChangeKind][]lint.Change{}
	for _, change := range changes {
		byKind[change.Kind] = append(byKind[change.Kind], change)
	}
	for _, group := range changeHeadings {
		all := byKind[group.kind]
		if len(all) == 0 {
			continue
		}
		fmt.Fprintf(w, "%s (%d)\n", palette.bold(group.heading), len(all))
		shown := all
		if !verbose && len(all) > changesShown {
			shown = all[:changesShown]
		}
		for _, change := range shown {
			fmt.Fprintf(w, "  %s\n", Line(MaskCredentials(change.At.String()+": "+change.Message)))
		}
		if rest := len(all) - len(shown); rest > 0 {
			fmt.Fprintf(w, "  %d more %s not shown; add --verbose\n", rest, wording.Plural(rest, "is", "are"))
		}
		fmt.Fprintln(w)
	}
}
