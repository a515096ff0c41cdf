package api

import (
	"xmcplint/lint"
	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

type checked struct {
	Slug     string    `json:"slug"`
	Summary  string    `json:"summary"`
	Findings []finding `json:"findings"`
	Tools    []tool    `json:"tools"`

	IsReadable bool `json:"isReadable"`
	OnlyProbes bool `json:"onlyProbes"`
}

type finding struct {
	Rule     string        `json:"rule"`
	Severity lint.Severity `json:"severity"`
	Message  string        `json:"message"`
	Help     string        `json:"help"`
	At       place         `json:"at"`
	Related  []place       `json:"related"`
	Fix      *offeredFix   `json:"fix"`
}

type place struct {
	span
	Line  int    `json:"line"`
	Label string `json:"label"`
}

type offeredFix struct {
	Title string   `json:"title"`
	Safe  bool     `json:"safe"`
	Edits []change `json:"edits"`
}

type change struct {
	span
	Insert string `json:"insert"`
}

type tool struct {
	Name        string            `json:"name"`
	Operation   string            `json:"operation"`
	Verdict     mapper.Verdict    `json:"verdict"`
	Description string            `json:"description"`
	At          place             `json:"at"`
	Arguments   []report.Argument `json:"arguments"`
	Reasons     []reason          `json:"reasons"`
}

type reason struct {
	Rule  mapper.Code `json:"rule"`
	Cause string      `json:"cause"`
	At    place       `json:"at"`
}

func check(l listener) (checked, error) {
	result, err := l.lint(lint.Project{Keep: lint.KeepMapping})
	if err != nil {
		return checked{}, err
	}
	offsets := newOffsets(l.Text)
	linted := result.Listeners[0]
	syntaxError := linted.Mapped.Document.Err
	out := checked{
		Slug: linted.Slug, Summary: report.ListenerState(linted),
		IsReadable: syntaxError == nil, OnlyProbes: linted.OnlyProbes,
	}
	for _, f := range result.Findings {
		shown := offsets.finding(f)
		shown.Help = helpOnPage(f, syntaxError)
		out.Findings = append(out.Findings, shown)
	}
	for _, t := range result.Tools() {
		out.Tools = append(out.Tools, offsets.tool(t))
	}
	return out, nil
}

// helpOnPage replaces advice about flags and files, which the page doesn't have.
func helpOnPage(f *lint.Finding, syntaxError *document.SyntaxError) string {
	switch {
	case f.Rule.ID == "invalid-slug":
		return "type the slug that the listener has on the gateway at the top of this page"
	case syntaxError != nil && syntaxError.Cause == document.Empty:
		return "paste an OpenAPI document, or open a file"
	}
	return f.Help
}

func (o offsets) place(p lint.Place) place {
	return place{o.span(p.At.Offset, p.At.Offset+p.At.Length), p.At.Start.Line, p.Label}
}

func (o offsets) finding(f *lint.Finding) finding {
	out := finding{Rule: f.Rule.ID, Severity: f.Severity, Message: f.Message(), At: o.place(f.Place)}
	for _, related := range f.Related {
		out.Related = append(out.Related, o.place(related))
	}
	if f.Fix != nil {
		out.Fix = &offeredFix{Title: f.Fix.Title, Safe: f.Fix.IsSafe()}
		for _, e := range f.Fix.Edits {
			out.Fix.Edits = append(out.Fix.Edits, change{o.span(e.Start, e.End), e.Text})
		}
	}
	return out
}

func (o offsets) tool(t *mapper.Tool) tool {
	out := tool{Name: t.Name, Operation: t.Origin.Label(), Verdict: t.Verdict, Description: t.Description}
	out.At, out.Arguments = o.place(lint.Place{At: lint.Locate(t.At)}), report.Arguments(t.Input)
	for _, r := range t.Reasons {
		if r.Effect != mapper.Remark {
			out.Reasons = append(out.Reasons, reason{r.Code, r.Cause, o.place(lint.Place{At: lint.Locate(r.At)})})
		}
	}
	return out
}
