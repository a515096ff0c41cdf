package api

import (
	"cmp"
	"slices"

	"xmcplint/cmd/internal/enable"
	"xmcplint/lint"
	"xmcplint/lint/optin"
	"xmcplint/mapper"
)

type operation struct {
	Label        string `json:"label"`
	Summary      string `json:"summary"`
	IsDeprecated bool   `json:"isDeprecated"`
	IsOptedIn    bool   `json:"isOptedIn"`
	Handler      string `json:"handler"`

	// The rest is what its tool has, or would have if it were opted in. Name is without the slug.
	Verdict     mapper.Verdict `json:"verdict"`
	Causes      []string       `json:"causes"`
	Name        string         `json:"name"`
	Description string         `json:"description"`
}

func (l listener) enableRequest(mapped *lint.Result) enable.Request {
	return enable.NewRequest(mapped, mapped.Listeners[0], func(string) ([]byte, error) { return []byte(l.Text), nil })
}

// operations lists every operation, opted in or not.
func operations(request listener) ([]operation, error) {
	result, err := request.lint(lint.Project{Keep: lint.KeepCandidates, MapOnly: true})
	if err != nil {
		return nil, err
	}
	linted := result.Listeners[0]
	if err := linted.Mapped.Document.Err; err != nil {
		return nil, err
	}
	previews, namer := enable.Preview(request.enableRequest(result)), optin.NewNamer(linted.Mapped, result)
	var list []operation
	for _, op := range optin.List(result, linted) {
		name := op.Mapped.NameBase
		if previews[op.Label].Name != "" {
			name = namer.Free(op.Mapped.Origin, op.Mapped.Node, "")
		}
		list = append(list, operation{
			Label: op.Label, Summary: op.Summary, IsDeprecated: op.Deprecated, IsOptedIn: op.Enabled,
			Handler: op.Mapped.Node.Get(mapper.HandlerKey, "name").Scalar(), Verdict: op.Verdict, Causes: causesOf(op),
			Name: name, Description: cmp.Or(previews[op.Label].Description, op.Description),
		})
	}
	return list, nil
}

// causesOf gives the first cause for each of an operation's codes.
func causesOf(op optin.Operation) []string {
	var causes []string
	for _, code := range op.Codes {
		first := slices.IndexFunc(op.Mapped.Reasons, func(r *mapper.Reason) bool {
			return r.Code == code && r.Effect != mapper.Remark
		})
		causes = append(causes, op.Mapped.Reasons[first].Cause)
	}
	return causes
}

type enableRequest struct {
	listener
	Steps []enableStep `json:"steps"`
}

// enableStep has the arguments of one xmcplint enable.
type enableStep struct {
	Labels          []string `json:"labels"`
	Name            string   `json:"name"`
	Description     string   `json:"description"`
	Handler         string   `json:"handler"`
	WorkflowSpaceID string   `json:"workflowSpaceId"`
}

type enabled struct {
	Text string `json:"text"`
	// Verdicts are those of the chosen operations.
	Verdicts []mapper.Verdict `json:"verdicts"`
}

// enableAll takes all the steps, or else none.
func enableAll(request enableRequest) (enabled, error) {
	mapOnly, current := lint.Project{Keep: lint.KeepMapping, MapOnly: true}, request.listener
	before, err := current.lint(mapOnly)
	if err != nil {
		return enabled{}, err
	}
	after := before
	var done []enable.Operation
	for _, step := range request.Steps {
		r := current.enableRequest(after)
		r.Operations, r.Name, r.Description = step.Labels, step.Name, step.Description
		r.Handler, r.WorkflowSpaceID = step.Handler, step.WorkflowSpaceID
		outcome, err := enable.Apply(r)
		if err != nil {
			return enabled{}, err
		}
		done = append(done, outcome.Operations...)
		if len(outcome.Files) > 0 {
			current.Text = string(outcome.Files[0].After)
		}
		if after, err = current.lint(mapOnly); err != nil {
			return enabled{}, err
		}
	}
	out := enabled{Text: current.Text}
	for _, t := range after.Summaries() {
		if slices.ContainsFunc(done, func(op enable.Operation) bool { return op.Label == t.Origin.Label() }) {
			out.Verdicts = append(out.Verdicts, t.Verdict)
		}
	}
	return out, enable.Check(before, after, done)
}
