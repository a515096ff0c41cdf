package lint

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/typo"
	"xmcplint/mapper/wording"
)

// TypoID is the rule under which a typo is reported, unless another rule has an error for its effect.
const TypoID = "typo"

// Suggestion shows some lines as they would be after a correction.
type Suggestion struct {
	// Above is the line before them, if there is one.
	Above *Location
	Lines []Location
	// More counts the corrected lines that are left out.
	More int
}

const maxSuggestedLines = 5

// foundTypo is a typo that matters, and its finding.
type foundTypo struct {
	typo.Typo
	finding *Finding
}

// explainTypos replaces the findings that a typo causes by one finding at the typo. It knows which those
// are, and which typos matter at all, from checking the document again after each correction.
func (r *run) explainTypos(file File, start examined) {
	if r.typoRule == nil {
		return
	}
	doc, before := start.mapped.Document, examined{&unit{findings: slices.Clone(start.findings)}, start.mapped}
	var found []foundTypo
	for _, t := range typo.Find(start.mapped.Model) {
		after := r.withoutTypoSearch().examine(file, t.After)
		effects := findingsGone(before, after)
		f := r.typoFinding(t, before, after, effects)
		if f != nil && (doc.Origin == nil || len(t.Corrections) == 1) {
			f.Source, f.explains = file.Name, takeEqual(&start.findings, effects)
			describeTypo(f, doc, t)
			found = append(found, foundTypo{t, f})
		}
		before = after
	}
	for _, t := range found {
		start.findings = append(start.findings, t.finding)
	}
	if len(found) > 0 {
		offerTypoFixes(doc, found)
		sortFindings(start.findings)
	}
}

func (r *run) withoutTypoSearch() *run {
	plain := *r
	plain.typoRule = nil
	return &plain
}

func findingsGone(before, after examined) []*Finding {
	remaining := tallyOf(after.findings)
	var gone []*Finding
	for _, f := range before.findings {
		// The next syntax error may be on an equal line, and so have the same key.
		if remaining.take(f, f.Source) == f || f.AffectsAll && before.mapped.Document.Err != nil {
			gone = append(gone, f)
		}
	}
	return gone
}

// takeEqual removes from findings those that are among the others, and returns them.
func takeEqual(findings *[]*Finding, others []*Finding) (taken []*Finding) {
	wanted := tallyOf(others)
	*findings = slices.DeleteFunc(*findings, func(f *Finding) bool {
		isWanted := wanted.take(f, f.Source) == nil
		if isWanted {
			taken = append(taken, f)
		}
		return isWanted
	})
	return taken
}

func describeTypo(f *Finding, doc *document.Document, t typo.Typo) {
	corrections, likeliest := t.Corrections, t.Corrections[0]
	f.Place, f.Cause, f.Help = Place{At: Locate(likeliest.At(doc.Source))}, likeliest.Cause, likeliest.Advice
	if count := len(t.Repeats); count > 0 {
		f.Cause += ", here and in " + wording.Count(count, "other place")
	}
	// The lines of a bundle are not those that the author wrote.
	if doc.Origin != nil {
		if likeliest.Destination != "" {
			f.Help = "change its indentation, so that it is " + likeliest.Destination
		}
		return
	}
	advice := make([]string, len(corrections))
	for i, c := range corrections {
		advice[i], f.Suggestions = c.Advice, append(f.Suggestions, suggest(doc.Source, c))
		if c.Destination != "" {
			advice[i] += ", so that " + wording.Plural(c.Entries, "it is ", "they are ") + c.Destination
		}
		if at := Locate(c.At(doc.Source)); at != f.At {
			f.Related = append(f.Related, Place{at, "or the mistake is here"})
		}
	}
	f.Help = advice[0]
	if len(corrections) > 1 {
		f.Cause = "there is a mistake here, and more than one correction fits"
		f.Help = "either " + strings.Join(advice, "; or ")
	}
}

func suggest(source *document.Source, c typo.Correction) Suggestion {
	corrected := typo.Apply(source, c)
	first, last := c.Lines()
	s := Suggestion{Lines: []Location{Locate(c.At(corrected))}, More: max(last-first+1-maxSuggestedLines, 0)}
	for number := first + 1; number <= last-s.More; number++ {
		s.Lines = append(s.Lines, Locate(corrected.Line(number)))
	}
	if first > 1 {
		s.Above = new(Locate(corrected.Line(first - 1)))
	}
	return s
}
