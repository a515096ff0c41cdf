package lint

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/lint/internal/typo"
	"xmcplint/mapper/document"
)

// offerTypoFixes gives a fix to each typo that has only one correction. A text that can't be read needs all
// of them at once, since the result of a fix must be checked.
func offerTypoFixes(doc *document.Document, found []foundTypo) {
	isAmbiguous := func(t foundTypo) bool { return len(t.Corrections) > 1 }
	last := found[len(found)-1].After
	areCertain := last.Err == nil && !slices.ContainsFunc(found, isAmbiguous)
	switch {
	case doc.Err == nil:
		for _, t := range found {
			if !isAmbiguous(t) {
				offerTypoFix(t.Corrections[0].Advice, doc, t)
			}
		}
	case areCertain && len(found) == 1:
		offerTypoFix(found[0].Corrections[0].Advice, doc, found...)
	case areCertain:
		offerTypoFix(fmt.Sprintf("correct these %d typos", len(found)), doc, found...)
	}
}

// offerTypoFix gives some typos one fix.
func offerTypoFix(title string, doc *document.Document, found ...foundTypo) {
	var corrections []typo.Correction
	for _, t := range found {
		corrections = append(corrections, t.Steps()...)
	}
	var edits []edit.Edit
	for _, c := range typo.Changes(doc.Source, corrections...) {
		edits = append(edits, edit.Edit{Start: c.Start, End: c.End, Text: strings.Clone(c.Text)})
	}
	fix := autofix.NewCorrection(title, edit.Lines(doc, found[len(found)-1].After, edits))
	for _, t := range found {
		if fix == nil {
			t.finding.withdrawFix("the lines are below a YAML anchor, whose aliases would change too")
		} else {
			t.finding.Fix, fix.UndoesTypo = fix, true
		}
	}
}
