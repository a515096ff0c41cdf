package api

import (
	"iter"

	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/lint"
	"xmcplint/lint/report"
	"xmcplint/mapper"
)

type tool struct {
	Key         string         `json:"key"`
	Name        string         `json:"name"`
	Operation   string         `json:"operation"`
	Verdict     mapper.Verdict `json:"verdict"`
	Description string         `json:"description"`
	At          place          `json:"at"`
	// ArgumentNames are those of the top level. The rest is sent only for a tool that the user opens.
	ArgumentNames []string `json:"argumentNames"`
	Reasons       []reason `json:"reasons"`
}

type reason struct {
	Rule  mapper.Code `json:"rule"`
	Cause string      `json:"cause"`
	At    place       `json:"at"`
}

func toolsByKey(result *lint.Result) iter.Seq2[string, *mapper.Tool] {
	return func(yield func(string, *mapper.Tool) bool) {
		used := keys{}
		for _, t := range result.Tools() {
			if !yield(used.next(t.Origin.Label()), t) {
				return
			}
		}
	}
}

func (o offsets) tool(key string, t *mapper.Tool) tool {
	out := tool{
		Key: key, Name: t.Name, Operation: t.Origin.Label(), Verdict: t.Verdict, Description: t.Description,
		At: o.placeOf(t.At),
	}
	if t.Input != nil {
		for _, p := range t.Input.Properties {
			out.ArgumentNames = append(out.ArgumentNames, p.Name)
		}
	}
	for _, r := range t.Reasons {
		if r.Effect != mapper.Remark {
			out.Reasons = append(out.Reasons, reason{r.Code, r.Cause, o.placeOf(r.At)})
		}
	}
	return out
}

type toolInput struct {
	Arguments []report.Argument `json:"arguments"`
	// MayHaveMore is set where the list of arguments has reached its limit. The schema is always whole.
	MayHaveMore bool `json:"mayHaveMore"`
	// Schema is empty if the input is recursive, or too large to write out.
	Schema string `json:"schema"`
}

// toolInput describes a tool of the last check.
func (l *Linter) toolInput(wanted string) (toolInput, error) {
	if l.checked == nil {
		return toolInput{}, errNotChecked
	}
	for key, t := range toolsByKey(l.checked) {
		if key != wanted || t.Input == nil {
			continue
		}
		arguments, schema := report.Arguments(t.Input), jsontext.Value(t.Input.AppendJSON(nil))
		err := schema.Indent(jsontext.WithIndent("  "))
		return toolInput{arguments, len(arguments) == report.MaxArguments, string(schema)}, err
	}
	return toolInput{}, nil
}
