package report

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// A rule with more warnings than foldOver shows only the first few.
const (
	foldOver  = 5
	foldShows = 3
)

// folded counts the findings of one rule that are not shown.
type folded struct {
	first *lint.Finding
	count int
}

// fold returns the findings of one severity to show, and a count of the others for each rule. Errors are all shown.
func fold(findings []*lint.Finding, severity lint.Severity, verbose bool) (shown []*lint.Finding, rest []folded) {
	total, seen := map[*lint.Rule]int{}, map[*lint.Rule]int{}
	for _, f := range findings {
		if f.Severity == severity {
			total[f.Rule]++
		}
	}
	for _, f := range findings {
		if f.Severity != severity {
			continue
		}
		seen[f.Rule]++
		switch folds := !verbose && severity != lint.Error && total[f.Rule] > foldOver; {
		case !folds || seen[f.Rule] <= foldShows:
			shown = append(shown, f)
		case seen[f.Rule] == foldShows+1:
			rest = append(rest, folded{f, total[f.Rule] - foldShows})
		}
	}
	return shown, rest
}

// Errors come last, where the reader's eye is when the output ends.
var risingSeverities = []lint.Severity{lint.Info, lint.Warning, lint.Error}

func bySeverity(findings []*lint.Finding) []*lint.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b *lint.Finding) int {
		return a.Severity.Rank() - b.Severity.Rank()
	})
}

func writeText(w Writer, c *Check) {
	Findings(w, c.Findings, c.Palette, c.Verbose)
	c.writeCauses(w)
	c.writeSummary(w)
}

// Findings writes findings with their excerpts, each followed by a blank line.
func Findings(w Writer, findings []*lint.Finding, palette Palette, verbose bool) {
	for _, severity := range risingSeverities {
		shown, rest := fold(findings, severity, verbose)
		for _, f := range shown {
			writeFinding(w, f, palette, verbose)
		}
		for _, h := range rest {
			fmt.Fprintf(w, "%s: %d more are not shown\n", heading(h.first, palette), h.count)
		}
		if len(rest) > 0 {
			fmt.Fprint(w, "Add --verbose to show them.\n\n")
		}
	}
}

func heading(f *lint.Finding, palette Palette) string {
	return palette.severity(f.Severity, string(f.Severity)+"["+f.Rule.ID+"]")
}

func writeFinding(w Writer, f *lint.Finding, palette Palette, verbose bool) {
	fmt.Fprintf(w, "%s: %s\n", heading(f, palette), palette.bold(Text(f.Message())))
	e := newExcerpt(w, palette, f)
	e.place("-->", f.Place, "^", func(text string) string { return palette.severity(f.Severity, text) })
	for _, related := range f.Related {
		e.place("and", related, "-", palette.frame)
	}
	for _, ref := range f.Trail() {
		note := fmt.Sprintf("%s at line %d", MaskCredentials(wording.Shorten(ref.Pointer, 120)), ref.At.Start.Line)
		if ref.At.File != f.At.File {
			note += " of " + ref.At.File
		}
		if len(f.Affected) > 1 {
			note += ", from " + wording.Shorten(f.Affected[0].Origin.Label(), 200)
		}
		e.note("via", note)
	}
	if names := toolNames(f); len(names) > 1 && verbose {
		e.note("tools", strings.Join(names, ", "))
	} else if len(names) > 0 {
		e.note(wording.Plural(len(names), "tool", "tools"), wording.List(names))
	}
	if f.Help != "" {
		e.note("help", f.Help)
	}
	for _, removal := range f.Targets.Removals {
		e.note("or add to the overlay", MaskCredentials("- {target: "+document.QuoteYAML(removal)+", remove: true}"))
	}
	if f.Targets.Own != "" && f.Targets.Removals == nil {
		e.note("overlay target", MaskCredentials(f.Targets.Own))
	}
	for i, suggestion := range f.Suggestions {
		e.suggestion(suggestion, i > 0)
	}
	fmt.Fprintln(w)
}

func toolNames(f *lint.Finding) []string {
	names := make([]string, 0, len(f.Affected))
	for _, affected := range f.Affected {
		if affected.Name != "" {
			names = append(names, affected.Name)
		}
	}
	return names
}

// writeConcise never folds: editors and scripts read it.
func writeConcise(w Writer, c *Check) {
	for _, f := range bySeverity(c.Findings) {
		fmt.Fprintf(w, "%s: %s: %s\n", Line(f.At.String()), heading(f, c.Palette), Text(f.Message()))
	}
	c.writeSummary(w)
}
