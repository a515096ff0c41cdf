package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xmcplint/lint/bundle"
	"xmcplint/lint/grammar"
	"xmcplint/lint/internal/typo"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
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

// explainTypos searches each source that has a finding which a typo may have caused.
func (r *run) explainTypos(file File, start examined) {
	if r.typoRule == nil {
		return
	}
	hints := map[string]*typo.Hints{}
	for _, f := range start.findings {
		if f.Rule.Typos == NoTypos {
			continue
		}
		h := cmp.Or(hints[f.At.File], &typo.Hints{})
		hints[f.At.File] = h
		if f.isNoTypo {
			h.Explained = append(h.Explained, f.At.Start.Line)
		} else {
			h.Lines, h.Everywhere = append(h.Lines, f.At.Start.Line), h.Everywhere || f.Rule.Typos == TyposAnywhere
		}
	}
	for _, name := range slices.Sorted(maps.Keys(hints)) {
		h, doc := *hints[name], start.sources.named(name)
		if h.Root = start.placeOf(doc); len(h.Lines) > 0 && !h.Root.IsFree() {
			r.explainTyposIn(doc, h, file.withoutBundleText(), start)
		}
	}
}

// placeOf returns the place of a whole source. That of an overlay is free.
func (e examined) placeOf(doc *document.Document) grammar.Place {
	if doc == e.sources.root {
		return grammar.Of(nswag.RootRole, saysSwagger2(doc))
	}
	for _, part := range e.listener.Parts {
		if doc != nil && part.Name == doc.Name {
			return part.Root
		}
	}
	return grammar.Of(nswag.OtherRole, false)
}

// saysSwagger2 is [bundle.IsSwagger2] for a text that may have a syntax error.
func saysSwagger2(doc *document.Document) bool {
	if doc.Err == nil {
		return bundle.IsSwagger2(doc)
	}
	return strings.HasPrefix(doc.Text, "swagger:") || strings.Contains(doc.Text, "\nswagger:") || strings.Contains(doc.Text, `"swagger":`)
}

// explainTyposIn replaces the findings that a typo causes by one finding at the typo. It knows which those
// are, and which typos matter at all, from checking the listener again after each correction.
func (r *run) explainTyposIn(doc *document.Document, hints typo.Hints, file File, start examined) {
	before := start
	before.unit = &unit{findings: slices.Clone(start.findings)}
	var found []foundTypo
	for _, t := range typo.Find(doc, hints) {
		after := r.withoutTypoSearch().check(file, start.sources.with(t.After))
		effects := findingsGone(before, after, doc.Name)
		if f := r.typoFinding(t, doc, before, after, effects); f != nil {
			f.Source, f.explains = file.Name, takeEqual(&start.findings, effects)
			for _, effect := range f.explains {
				effect.Fix = nil
			}
			describeTypo(f, doc, t)
			found = append(found, foundTypo{t, f})
		}
		before = after
	}
	for _, t := range found {
		start.findings = append(start.findings, t.finding)
	}
	if len(found) == 0 {
		return
	}
	offerTypoFixes(doc, found)
	if corrected := found[len(found)-1].After; doc.Err != nil && corrected.Err == nil {
		start.findings = append(start.findings, r.mistakesBehind(file, start.sources, corrected)...)
	}
	sortFindings(start.findings)
}

// mistakesBehind returns the mistakes that a syntax error hides. A correction keeps all lines where they are.
func (r *run) mistakesBehind(file File, s sources, corrected *document.Document) []*Finding {
	written := s.named(corrected.Name)
	var hidden []*Finding
	for _, f := range r.check(file, s.with(corrected)).findings {
		if f.Rule.Typos == NoTypos && f.Rule != r.typoRule || f.Severity != Error || f.At.File != corrected.Name {
			continue
		}
		at, line := written.Line(f.At.Start.Line), corrected.Line(f.At.Start.Line)
		if written.Text[at.Start:at.End] == corrected.Text[line.Start:line.End] {
			start := at.Start + f.At.Offset - line.Start
			at = written.Range(start, min(start+f.At.Length, at.End))
		}
		f.At, f.Related, f.Fix = Locate(at), nil, nil
		hidden = append(hidden, f)
	}
	return hidden
}

func (r *run) withoutTypoSearch() *run {
	plain := *r
	plain.typoRule = nil
	return &plain
}

// findingsGone returns the effects of a typo in the source with this name.
func findingsGone(before, after examined, name string) []*Finding {
	remaining := remainingIn(before, after)
	var gone []*Finding
	for _, f := range before.findings {
		// The next syntax error may be on an equal line, and so have the same key.
		if remaining.lacks(f) || f.AffectsAll && f.At.File == name && before.sources.named(name).Err != nil {
			gone = append(gone, f)
		}
	}
	return gone
}

// takeEqual removes from findings those that are among the others, and returns them.
func takeEqual(findings *[]*Finding, others []*Finding) (taken []*Finding) {
	wanted := tallyAsShown(others)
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
		f.Cause += ", here and on " + wording.Count(count, "other line")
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
