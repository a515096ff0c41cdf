package api

import (
	"slices"

	"xmcplint/cmd/internal/enable"
	"xmcplint/lint"
	"xmcplint/lint/optin"
)

type chooseRequest struct {
	listener
	Choices []choice `json:"choices"`
}

// choice is what the user wants for one operation. An empty text changes nothing.
type choice struct {
	Label           string   `json:"label"`
	IsTicked        bool     `json:"isTicked"`
	Name            string   `json:"name"`
	Description     string   `json:"description"`
	Handler         string   `json:"handler"`
	WorkflowSpaceID string   `json:"workflowSpaceId"`
	Hide            []string `json:"hide"`
	Describe        []struct {
		Argument string `json:"argument"`
		Text     string `json:"text"`
	} `json:"describe"`
}

type chosen struct {
	Text string `json:"text"`
	// Tools are the operations that are changed and opted in, as they are in Text.
	Tools []operation `json:"tools"`
	// Others are those that were not chosen, but get another verdict, as when a name becomes free.
	Others   []operation `json:"others"`
	OptedOut int         `json:"optedOut"`
	// AlsoDescribed names the other tools that share a described argument.
	AlsoDescribed []string `json:"alsoDescribed"`
	// Refusal says why Text must not be used.
	Refusal string `json:"refusal"`
}

// choose makes all the changes, or else none. The page also calls it to preview them.
func (l *Linter) choose(request chooseRequest) (out chosen, err error) {
	if l.beforeChoices, err = request.mapAgain(request.Text, l.beforeChoices); err != nil {
		return chosen{}, err
	}
	d := draft{listener: request.listener, result: l.beforeChoices}
	outcome, err := enable.Apply(request.annotations(d.enableRequest(d.result)))
	if err == nil {
		err = d.write(outcome.Files)
	}
	if err != nil {
		return chosen{}, err
	}
	refusal := enable.Check(l.beforeChoices, d.result, outcome.Operations)
	isChanged := map[string]bool{}
	for _, op := range outcome.Operations {
		isChanged[op.Label] = op.IsChanged
		if op.IsOptedOut {
			out.OptedOut++
		}
	}
	for _, c := range request.Choices {
		if before := d.Text; refusal == nil {
			refusal = d.changeArguments(c)
			isChanged[c.Label] = isChanged[c.Label] || d.Text != before
		}
	}
	verdicts := verdictsOf(l.beforeChoices)
	for _, op := range optin.List(d.result, d.result.Listeners[0]) {
		if isChanged[op.Label] {
			out.Tools = append(out.Tools, operationOf(op))
		} else if op.Verdict != verdicts[op.Mapped.Origin] {
			out.Others = append(out.Others, operationOf(op))
		}
	}
	if refusal != nil {
		out.Refusal = markCommands(refusal.Error())
	}
	out.Text, out.AlsoDescribed = d.Text, d.alsoDescribed
	return out, nil
}

func (request chooseRequest) annotations(r enable.Request) enable.Request {
	r.Edits = map[string]enable.Edit{}
	for _, c := range request.Choices {
		r.Operations = append(r.Operations, c.Label)
		r.Edits[c.Label] = enable.Edit{
			Name: c.Name, Description: c.Description, Handler: c.Handler, WorkflowSpaceID: c.WorkflowSpaceID, OptsOut: !c.IsTicked,
		}
	}
	return r
}

// draft is the document with the changes so far.
type draft struct {
	listener
	result        *lint.Result
	alsoDescribed []string
}

func (d *draft) write(files []enable.File) (err error) {
	if len(files) > 0 {
		d.Text = string(files[0].After)
		d.result, err = d.mapAgain(d.Text, d.result)
	}
	return err
}

func (d *draft) changeArguments(c choice) error {
	arguments := enable.Arguments{Hide: c.Hide}
	for _, described := range c.Describe {
		arguments.Descriptions = append(arguments.Descriptions, enable.Description(described))
	}
	for _, change := range arguments.Steps() {
		before, r := d.result, d.enableRequest(d.result)
		r.Operations, r.Arguments = []string{c.Label}, arguments
		step, err := change(r)
		if err == nil {
			err = d.write(step.Files)
		}
		if err != nil {
			return err
		}
		others, err := step.Check(before, d.result)
		if err != nil {
			return err
		}
		d.alsoDescribed = slices.Concat(d.alsoDescribed, others)
	}
	return nil
}
