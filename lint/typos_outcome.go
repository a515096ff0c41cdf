package lint

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/typo"
)

// typoFinding returns a finding with the typo's rule and outcome, or nil if no tool depends on the typo. It takes
// the rule of a finding that it replaces, so that the user's severities and ignores apply as they do without the search.
func (r *run) typoFinding(t typo.Typo, before, after examined, effects []*Finding) *Finding {
	effect, affected := worstEffect(before.mapped, after.mapped)
	stopsLoading := before.mapped.Document.Err != nil || len(after.mapped.Model.Faults) < len(before.mapped.Model.Faults)
	if effect == changesNothing && !stopsLoading {
		return nil
	}
	if worst := worstError(effects); worst != nil {
		return &Finding{Rule: worst.Rule, Severity: worst.Severity, Statement: worst.Statement, Affected: worst.Affected}
	}
	if effect == changesNothing {
		return nil
	}
	f := &Finding{Rule: r.typoRule, Severity: r.Settings.SeverityOf(r.typoRule), Affected: affected}
	f.Outcome, f.Key = typoOutcomes[effect], strings.Clone(t.Corrections[0].Key)
	at := Locate(t.Corrections[0].At(before.mapped.Document.Source))
	if i := slices.IndexFunc(effects, func(e *Finding) bool { return e.At.Start == at.Start }); i >= 0 && effect < losesArguments {
		f.Rule, f.Severity, f.Key = effects[i].Rule, effects[i].Severity, effects[i].Key
	} else if effect == changesDescription {
		f.Severity = r.Settings.severity(r.typoRule, Warning)
	}
	return f
}

// worstError also counts an error that the user has made a warning. It returns nil if there is none.
func worstError(findings []*Finding) (worst *Finding) {
	for _, f := range findings {
		isError := f.Severity == Error || f.Rule.Severity == Error
		if isError && (worst == nil || f.Severity.Rank() > worst.Severity.Rank() ||
			f.Severity == worst.Severity && f.AffectsAll && !worst.AffectsAll) {
			worst = f
		}
	}
	return worst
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
	changesDescription: {"loses a description", "lose a description"},
	changesTool:        {"is not published as it was meant", "are not published as they were meant"},
	losesArguments:     {"loses arguments", "lose arguments"},
	losesTool:          {"is not published as a tool", "are not published as tools"},
}

// worstEffect compares the tools before and after a correction, and returns those that the typo harms most.
func worstEffect(before, after *mapper.MappedListener) (typoEffect, []Affected) {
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
		!equalSchemas(written.Input, meant.Input, same):
		return changesTool
	case written.Description != meant.Description:
		return changesDescription
	}
	return changesNothing
}
