package report

import (
	"xmcplint/lint"
	"xmcplint/mapper"
)

type jsonCheck struct {
	Listeners  []jsonListener  `json:"listeners"`
	Apps       []jsonApp       `json:"apps"`
	Operations []jsonOperation `json:"operations"`
	Findings   []jsonFinding   `json:"findings"`
	Ignored    int             `json:"ignored"`
	Hidden     int             `json:"hidden,omitempty"`
}

type jsonListener struct {
	File        string `json:"file"`
	Slug        string `json:"slug"`
	Version     string `json:"version"`
	SlugGuessed bool   `json:"slugGuessed"`
	Loads       bool   `json:"loads"`
}

type jsonApp struct {
	Folder         string `json:"folder"`
	CheckedOffline bool   `json:"checkedOffline"`
}

type jsonOperation struct {
	File     string         `json:"file"`
	Method   string         `json:"method"`
	Path     string         `json:"path"`
	Function string         `json:"function,omitempty"`
	Verdict  mapper.Verdict `json:"verdict"`
	Tool     string         `json:"tool"`
	Rules    []mapper.Code  `json:"rules"`
}

type jsonPlace struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

type jsonRelated struct {
	Message string `json:"message"`
	jsonPlace
}

type jsonFinding struct {
	Rule     string        `json:"rule"`
	Severity lint.Severity `json:"severity"`
	Message  string        `json:"message"`
	jsonPlace
	Help       string        `json:"help"`
	Related    []jsonRelated `json:"related"`
	Trail      []jsonPlace   `json:"trail,omitempty"`
	Operations []string      `json:"operations"`
	Tools      []string      `json:"tools"`
	Fix        string        `json:"fix,omitempty"`
	Target     string        `json:"target,omitempty"`
}

func writeJSON(w Writer, c *Check) {
	out := jsonCheck{Findings: jsonFindings(c.Findings), Ignored: c.Ignored, Hidden: c.hidden.count}
	for l := range c.Reported() {
		out.Listeners = append(out.Listeners, jsonListener{l.File, l.Slug, l.Version, c.SlugGuessed[l.File], l.State == lint.Loads})
	}
	for _, app := range c.Apps {
		out.Apps = append(out.Apps, jsonApp{app.Folder, !app.Partial})
	}
	for _, t := range c.Summaries() {
		from := t.Origin
		op := jsonOperation{from.File, from.Method, from.Path, from.Function, t.Verdict, t.Name, t.Codes}
		if from.Kind == mapper.Function {
			op.File = t.NameAt.File // its origin has only the app's folder
		}
		out.Operations = append(out.Operations, op)
	}
	JSON(w, out)
}

func jsonFindings(findings []*lint.Finding) []jsonFinding {
	list := make([]jsonFinding, len(findings))
	for i, f := range findings {
		out := jsonFinding{
			Rule: f.Rule.ID, Severity: f.Severity, Message: f.Message(),
			jsonPlace: placeOf(f.At), Help: f.Help, Tools: toolNames(f), Target: f.Targets.Own,
		}
		for _, related := range f.Related {
			out.Related = append(out.Related, jsonRelated{related.Label, placeOf(related.At)})
		}
		for _, ref := range f.Trail() {
			out.Trail = append(out.Trail, placeOf(ref.At))
		}
		for _, affected := range f.Affected {
			out.Operations = append(out.Operations, affected.Origin.Label())
		}
		switch {
		case f.Fix == nil:
		case f.Fix.IsSafe():
			out.Fix = "safe"
		default:
			out.Fix = "unsafe"
		}
		list[i] = out
	}
	return list
}

func placeOf(at lint.Location) jsonPlace {
	return jsonPlace{at.File, at.Start.Line, at.Start.Column, at.End.Line, at.End.Column}
}
