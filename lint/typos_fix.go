package lint

import (
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/typo"
)

// offerTypoFixes gives a fix to each typo that has only one correction. A text that can't be read needs all
// of them at once, since the result of a fix must be checked.
func offerTypoFixes(doc *document.Document, found []foundTypo) {
	if doc.Err == nil {
		for _, t := range found {
			if len(t.Corrections) == 1 {
				t.finding.Fix = typoFix(t.Corrections[0].Advice, doc, t.Steps())
			}
		}
		return
	}
	var steps []typo.Correction
	for i, t := range found {
		if len(t.Corrections) > 1 {
			found = found[:i]
			break
		}
		steps = append(steps, t.Steps()...)
	}
	if len(found) == 0 || found[len(found)-1].After.Err != nil {
		return
	}
	fix := typoFix(found[0].Corrections[0].Advice, doc, steps)
	if len(found) > 1 {
		fix.Title = fmt.Sprintf("correct these %d typos", len(found))
	}
	for _, t := range found {
		t.finding.Fix = fix
	}
}

func typoFix(title string, doc *document.Document, corrections []typo.Correction) *Fix {
	change := &edit.Change{}
	for _, c := range typo.Changes(doc.Source, corrections...) {
		change.Edits = append(change.Edits, edit.Edit{Start: c.Start, End: c.End, Text: strings.Clone(c.Text)})
	}
	fix := UnsafeFix(title, change)
	fix.undoesTypo = true
	return fix
}

// typosFirst gives the corrections of typos a round before all other fixes, which are made for what the author meant.
func typosFirst(groups []fixGroup) [][]fixGroup {
	var typos, others []fixGroup
	for _, group := range groups {
		if group.fix().undoesTypo {
			typos = append(typos, group)
		} else {
			others = append(others, group)
		}
	}
	rest := sourcesFirst(others)
	return [][]fixGroup{typos, rest[0], rest[1]}
}

// hasTypoFix reports whether a trial of other fixes must search again, to learn that this one is still not applied.
func hasTypoFix(findings []*Finding) bool {
	return slices.ContainsFunc(findings, func(f *Finding) bool { return f.Fix != nil && f.Fix.undoesTypo })
}
