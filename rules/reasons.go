package rules

import (
	"cmp"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// This file turns the mapper's reasons into problems. A rule never tests a reason's condition again.

var (
	isDropped   = lint.Outcome{One: "is dropped", Many: "are dropped", LosesTool: true}
	isUncertain = lint.Outcome{One: "may be dropped or changed", Many: "may be dropped or changed"}
)

// cause is one of the mapper's reasons, and its listener. Several operations may share it.
type cause struct {
	*mapper.Reason
	listener *mapper.MappedListener
	doc      *document.Document
}

// advice adds help, and perhaps a fix, to the problem for a reason.
type advice func(c cause, p *lint.Problem)

func help(text string) advice {
	return func(_ cause, p *lint.Problem) { p.Help = text }
}

// reasons returns the OnListener of a rule that reports one of the mapper's codes.
func reasons(code mapper.Code, advise advice) func(*lint.Pass, *mapper.MappedListener) {
	return func(pass *lint.Pass, l *mapper.MappedListener) {
		findings := map[*mapper.Reason]*lint.Finding{}
		for _, operations := range [][]*mapper.Operation{l.Operations, l.Replaced} {
			for _, op := range operations {
				for _, reason := range op.Reasons {
					if reason.Code != code || isIrrelevantDoubt(reason, op) {
						continue
					}
					if findings[reason] == nil {
						p := problemFor(reason)
						advise(cause{reason, l, l.Document}, &p)
						findings[reason] = pass.Report(p)
					}
					pass.Affect(findings[reason], &op.Tool, op.TrailTo(reason))
				}
			}
		}
	}
}

// isIrrelevantDoubt reports whether a reason is a doubt about a body that can't become arguments anyway.
func isIrrelevantDoubt(reason *mapper.Reason, op *mapper.Operation) bool {
	if reason.Effect != mapper.Doubt || reason.Code != mapper.RequestBodyRef && reason.Code != mapper.AmbiguousMediaType {
		return false
	}
	drops := op.CodesOf(mapper.Drop)
	return slices.Contains(drops, mapper.NonJSONBody) || slices.Contains(drops, mapper.BodyNotObject)
}

func problemFor(reason *mapper.Reason) lint.Problem {
	p := problem(reason.At, reason.Key, reason.Cause, "")
	p.Label, p.Related, p.Details = reason.Label, reason.Related, cmp.Or[any](reason.Details, reason.Cause)
	if reason.Observed {
		p.Cause += " (observed on your gateway)"
	}
	switch reason.Effect {
	case mapper.Drop:
		p.Outcome, p.Severity = isDropped, lint.Error
	case mapper.Doubt:
		p.Outcome = isUncertain
	case mapper.Remark:
		if reason.LosesArguments {
			p.Outcome, p.Severity = lint.Outcome{One: "loses arguments", Many: "lose arguments"}, lint.Error
		}
	}
	return p
}
