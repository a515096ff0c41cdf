package lint

import (
	"slices"
	"strings"

	"xmcplint/lint/internal/typo"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// typoFinding returns a finding with the typo's rule and outcome, or nil if no tool depends on the typo. It takes
// the rule of a finding that it replaces, so that the user's severities and ignores apply as they do without the search.
func (r *run) typoFinding(t typo.Typo, doc *document.Document, before, after examined, effects []*Finding) *Finding {
	harm, affected := worstHarm(before.mapped, after.mapped)
	stopsLoading := before.mapped.Document.Err != nil || len(after.mapped.Model.Faults) < len(before.mapped.Model.Faults)
	// What is in a text, an example or an extension stays there, unless the document is not valid without it.
	if len(effects) == 0 || !stopsLoading && (harm == changesNothing || t.IsInValue) {
		return nil
	}
	worst := worstEffect(effects)
	if worst != nil && (worst.AffectsAll || worst.Outcome.LosesTool || worst.Rule.Typos == NoTypos) {
		return &Finding{Rule: worst.Rule, Severity: worst.Severity, Statement: worst.Statement, Affected: worst.Affected}
	}
	if harm == changesNothing {
		return nil
	}
	f := &Finding{Rule: r.typoRule, Severity: r.Settings.SeverityOf(r.typoRule), Affected: affected}
	f.Outcome, f.Key = typoOutcomes[harm], strings.Clone(t.Corrections[0].Key)
	at := Locate(t.Corrections[0].At(doc.Source))
	i := slices.IndexFunc(effects, func(e *Finding) bool { return e.At.Start == at.Start && (worst == nil || e == worst) })
	if i >= 0 && harm < losesArguments {
		f.Rule, f.Severity, f.Key, f.Outcome = effects[i].Rule, effects[i].Severity, effects[i].Key, effects[i].Outcome
	} else if harm == changesDescription {
		f.Severity = r.Settings.severity(r.typoRule, Warning)
	}
	return f
}

// typoEffect is what a typo does to a tool. A greater one is worse.
type typoEffect uint8

const (
	changesNothing typoEffect = iota
	changesDescription
	changesTool
	losesArguments
	losesTool
)

var typoOutcomes = []Outcome{
	changesDescription: {One: "loses a description", Many: "lose a description"},
	changesTool:        {One: "is not published as it was meant", Many: "are not published as they were meant"},
	losesArguments:     {One: "loses arguments", Many: "lose arguments"},
	losesTool:          {One: "is not published as a tool", Many: "are not published as tools", LosesTool: true},
}

// worstHarm compares the tools before and after a correction, and returns those that the typo harms most.
func worstHarm(before, after *mapper.MappedListener) (typoEffect, []Affected) {
	written := map[mapper.Origin]*mapper.Operation{}
	for _, op := range before.Operations {
		written[op.Origin] = op
	}
	byEffect, worst, same := map[typoEffect][]Affected{}, changesNothing, map[[2]*mapper.Schema]bool{}
	for _, meant := range after.Operations {
		effect := effectOn(written[meant.Origin], meant, same)
		byEffect[effect], worst = append(byEffect[effect], Affected{Subject: subjectOf(&meant.Tool)}), max(worst, effect)
	}
	return worst, byEffect[worst]
}

func effectOn(written, meant *mapper.Operation, same map[[2]*mapper.Schema]bool) typoEffect {
	if written == nil {
		return losesTool
	}
	ownDrops := func(op *mapper.Operation) []mapper.Code {
		return slices.DeleteFunc(op.CodesOf(mapper.Drop), func(code mapper.Code) bool { return code == mapper.DocumentRejected })
	}
	switch {
	case len(ownDrops(written)) > len(ownDrops(meant)):
		return losesTool
	case written.Input != nil && meant.Input != nil && len(written.Input.Properties) < len(meant.Input.Properties):
		return losesArguments
	case written.Name != meant.Name || written.Handler != meant.Handler ||
		!slices.Equal(ownDrops(written), ownDrops(meant)) ||
		!mapper.EqualSchemas(written.Input, meant.Input, same):
		return changesTool
	case written.Description != meant.Description:
		return changesDescription
	}
	return changesNothing
}
