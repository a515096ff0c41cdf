package api

import (
	"fmt"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/lint/report"
	"xmcplint/mapper/document"
)

type checked struct {
	Slug     string    `json:"slug"`
	Summary  string    `json:"summary"`
	Findings []finding `json:"findings"`
	Tools    []tool    `json:"tools"`

	IsJSON     bool `json:"isJSON"`
	IsReadable bool `json:"isReadable"`
	IsSwagger  bool `json:"isSwagger"`
	OnlyProbes bool `json:"onlyProbes"`
}

type finding struct {
	Key      string        `json:"key"`
	Rule     string        `json:"rule"`
	Severity lint.Severity `json:"severity"`
	Message  string        `json:"message"`
	Help     string        `json:"help"`
	At       place         `json:"at"`
	Related  []place       `json:"related"`
	Fix      *offeredFix   `json:"fix"`

	Suggestions []suggestion `json:"suggestions"`
}

type place struct {
	span
	Line  int    `json:"line"`
	Label string `json:"label"`
}

type offeredFix struct {
	Title string `json:"title"`
	Safe  bool   `json:"safe"`
}

func (l *Linter) check(request listener) (checked, error) {
	l.checked = nil
	result, err := request.lint(lint.Project{Keep: lint.KeepMapping, Previous: l.readable})
	if err != nil {
		return checked{}, err
	}
	offsets, linted := newOffsets(request.Text), result.Listeners[0]
	l.checked, l.offsets = result, offsets
	if isReadable(result) {
		l.readable = result
	}
	doc := linted.Mapped.Document
	out := checked{
		Slug: linted.Slug, Summary: report.ListenerState(linted), OnlyProbes: linted.OnlyProbes,
		IsJSON: doc.Format == document.JSON, IsReadable: doc.Err == nil, IsSwagger: bundle.IsSwagger2(doc),
	}
	for key, f := range findingsByKey(result) {
		shown := offsets.finding(f)
		shown.Key, shown.Help = key, helpOnPage(f, doc)
		out.Findings = append(out.Findings, shown)
	}
	for key, t := range toolsByKey(result) {
		out.Tools = append(out.Tools, offsets.tool(key, t))
	}
	return out, nil
}

// keys names the items of a list so that the page knows them again after an edit.
type keys map[string]int

func (used keys) next(identity string) string {
	used[identity]++
	return fmt.Sprint(identity, " ", used[identity])
}

func (o offsets) place(p lint.Place) place {
	return place{o.span(p.At.Offset, p.At.Offset+p.At.Length), p.At.Start.Line, p.Label}
}

func (o offsets) placeOf(at document.Span) place { return o.place(lint.Place{At: lint.Locate(at)}) }

func (o offsets) finding(f *lint.Finding) finding {
	out := finding{Rule: f.Rule.ID, Severity: f.Severity, Message: f.Message(), At: o.place(f.Place)}
	for _, related := range f.Related {
		out.Related = append(out.Related, o.place(related))
	}
	for _, s := range f.Suggestions {
		out.Suggestions = append(out.Suggestions, suggestionOf(s))
	}
	if f.Fix != nil {
		out.Fix = &offeredFix{Title: f.Fix.Title, Safe: f.Fix.IsSafe()}
	}
	return out
}
