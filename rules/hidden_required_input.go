package rules

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
	"xmcplint/rules/internal/mistakes"
)

var _ = register(&lint.Rule{
	ID:       "hidden-required-input",
	Severity: lint.Error,
	Basis:    lint.Advice,
	Summary:  "An overlay removes a parameter or a body that the API requires.",
	Doc: `
An overlay changes only the gateway's copy of the document. If it hides an input that the API requires, agents can't send
it, and every call fails. This also happens when a later version of the source makes a hidden parameter required.
It also reports a parameter that ´enable --only´ kept, if its filter removes it because it has become a ´$ref´.

## How to fix it

Remove the action, so that agents see the argument. If the handler supplies the value itself, say so with an earlier
action that has ´update: {required: false}´.`,
	OnOverlay: func(pass *lint.Pass, l *mapper.MappedListener, overlay *bundle.OverlayEffects) {
		byPath := map[string][]bundle.RemovedInput{}
		for _, removed := range overlay.Removed {
			byPath[removed.Path] = append(byPath[removed.Path], removed)
		}
		for _, op := range l.Operations {
			for _, removed := range byPath[op.Origin.Path] {
				if (removed.Method == "" || removed.Method == op.Origin.Method) && !hasInputAgain(op, removed) {
					pass.Report(hiddenInput(removed), &op.Tool)
				}
			}
		}
	},
})

// hasInputAgain holds if a later action has added an input in place of the removed one.
func hasInputAgain(op *mapper.Operation, removed bundle.RemovedInput) bool {
	if removed.Parameter == "" {
		return op.Node.Get("requestBody") != nil
	}
	return slices.ContainsFunc(op.Parameters, func(p *mapper.Parameter) bool { return p.Name == removed.Parameter })
}

func hiddenInput(removed bundle.RemovedInput) lint.Problem {
	what := "the request body"
	if removed.Parameter != "" {
		what = "the parameter " + wording.Quote(removed.Parameter)
	}
	p := problem(removed.Action, removed.Parameter, "the overlay hides "+what+", but the API requires it",
		"remove this action; if the handler supplies the value, first set required: false in another action")
	p.Outcome, p.Related = outcomes[mistakes.NoValidCall], []mapper.Place{{At: removed.Required, Label: "required here"}}
	if removed.Ref != "" {
		p.Outcome, p.Related[0].Label = outcomes[mistakes.Arguments], "the $ref"
		p.Cause = "this filter is meant to keep " + what + ", but removes it because it is a $ref"
		p.Help = "add && @['$ref'] != '" + removed.Ref + "' at the end of the filter"
	}
	return p
}
