package rules

import (
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/rules/internal/mistakes"
)

// This file turns what package mistakes finds into problems.

var outcomes = map[mistakes.Loss]lint.Outcome{
	mistakes.Description:   {One: "loses a description", Many: "lose a description"},
	mistakes.Default:       {One: "loses a default", Many: "lose a default"},
	mistakes.Arguments:     {One: "loses arguments", Many: "lose arguments"},
	mistakes.ExtraArgument: {One: "asks for an argument that doesn't exist", Many: "ask for an argument that doesn't exist"},
	mistakes.Type:          {One: "loses an argument's type", Many: "lose an argument's type"},
	mistakes.Required:      {One: "doesn't require an argument", Many: "don't require an argument"},
	mistakes.Values:        {One: "loses an argument's allowed values", Many: "lose an argument's allowed values"},
	mistakes.Limit:         {One: "loses a limit", Many: "lose a limit"},
	mistakes.Name:          {One: "gets another name", Many: "get other names"},
	mistakes.Handler:       {One: "loses its handler", Many: "lose their handler"},
	mistakes.WorkflowSpace: {One: "loses its workflow space", Many: "lose their workflow space"},
	mistakes.NoValidCall:   {One: "can't be called correctly", Many: "can't be called correctly"},
}

func mistakesOf(pass *lint.Pass, l *mapper.MappedListener) *mistakes.Found {
	return lint.Shared(pass, func() *mistakes.Found { return mistakes.Find(l) })
}

func pathMistakesOf(pass *lint.Pass, l *mapper.MappedListener) map[*mapper.Operation]mistakes.PathMistakes {
	return lint.Shared(pass, func() map[*mapper.Operation]mistakes.PathMistakes { return mistakes.InPaths(l) })
}

func reportMistakes(pass *lint.Pass, l *mapper.MappedListener, kind mistakes.Kind) {
	for _, m := range mistakesOf(pass, l).Mistakes {
		if m.Kind == kind {
			pass.Report(problemOf(m), m.Tools...)
		}
	}
}

func problemOf(m *mistakes.Mistake) lint.Problem {
	p := problem(m.At, m.Key, m.Cause, m.Help)
	p.Fix, p.IsNoTypo = m.Fix, !m.MayBeTypo
	setLoss(&p, m.Loss)
	if m.Obstacle != nil {
		offer(&p, "", nil, m.Obstacle)
	}
	return p
}

// setLoss says what agents lose, which decides the severity.
func setLoss(p *lint.Problem, loss mistakes.Loss) {
	p.Outcome, p.Severity = outcomes[loss], lint.Warning
	if loss.IsError() {
		p.Severity = lint.Error
	}
}
