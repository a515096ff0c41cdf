package lint

import (
	"slices"

	"xmcplint/lint/autofix"
	"xmcplint/mapper/document"
)

// One mistake gives one finding. The findings that disappear when it is corrected are its effects, and it replaces them.

// leaves returns the findings as the rules have reported them, before any was replaced.
func leaves(findings ...*Finding) (all []*Finding) {
	for _, f := range findings {
		if len(f.explains) == 0 {
			all = append(all, f)
		} else {
			all = append(all, leaves(f.explains...)...)
		}
	}
	return all
}

// remaining tells which findings a listener still has after some fixes.
type remaining struct {
	Tally
	// newLabels leads from an operation's label before the fixes to its label after them.
	newLabels map[string]string
}

func remainingIn(before, after examined) remaining {
	return remaining{TallyOf(after.findings), autofix.FormerLabels(after.mapped, before.mapped)}
}

// lacks reports whether nothing is left of a finding. Ask only once about each.
func (r remaining) lacks(f *Finding) bool {
	isGone := true
	for _, leaf := range leaves(f) {
		isGone = r.takeMoved(leaf, leaf.Source, r.newLabels) == leaf && isGone
	}
	return isGone
}

// worstEffect returns the finding that says most about what becomes of the tools, or nil if none is an error.
// An error that the user has made a warning counts too.
func worstEffect(findings []*Finding) (worst *Finding) {
	weight := func(f *Finding) int {
		switch weight := 3 * f.Severity.Rank(); {
		case f.AffectsAll:
			return weight + 2
		case f.Outcome.LosesTool:
			return weight + 1
		default:
			return weight
		}
	}
	for _, f := range findings {
		if (f.Severity == Error || f.Outcome.LosesTool || f.AffectsAll) && (worst == nil || weight(f) > weight(worst)) {
			worst = f
		}
	}
	return worst
}

// mergeEffects replaces each corrected mistake and its effects by one finding. An effect belongs to the nearest mistake
// that has an operation in common with it.
func mergeEffects(findings, mistakes, effects []*Finding) []*Finding {
	if len(mistakes) == 0 || len(effects) == 0 {
		return findings
	}
	byOperation := map[string][]*Finding{}
	for _, mistake := range mistakes {
		if len(mistake.Affected) == 0 {
			byOperation[""] = append(byOperation[""], mistake)
		}
		for operation := range operationsOf(mistake) {
			byOperation[operation] = append(byOperation[operation], mistake)
		}
	}
	effectsOf, isMerged := map[*Finding][]*Finding{}, map[*Finding]bool{}
	for _, effect := range effects {
		candidates := mistakes
		if len(effect.Affected) > 0 {
			candidates = byOperation[effect.Affected[0].Origin.Label()]
		}
		if len(candidates) == 0 {
			candidates = byOperation[""]
		}
		if len(candidates) > 0 {
			nearest := slices.MinFunc(candidates, func(a, b *Finding) int { return distance(a, effect) - distance(b, effect) })
			effectsOf[nearest], isMerged[effect] = append(effectsOf[nearest], effect), true
		}
	}
	var merged []*Finding
	for _, f := range findings {
		if own := effectsOf[f]; len(own) > 0 {
			merged = append(merged, withEffects(f, own))
		} else if !isMerged[f] {
			merged = append(merged, f)
		}
	}
	return merged
}

func distance(a, b *Finding) int {
	if a.At.File != b.At.File {
		return document.MaxBytes
	}
	return max(a.At.Offset-b.At.Offset, b.At.Offset-a.At.Offset)
}

// withEffects keeps the mistake's place, cause and fix, and takes the outcome of the worst effect. It takes that one's rule
// too, unless the mistake is an error of its own in some operations.
func withEffects(mistake *Finding, effects []*Finding) *Finding {
	f := *mistake
	f.explains = append([]*Finding{mistake}, effects...)
	if worst := worstEffect(f.explains); worst != nil {
		f.Rule, f.Severity, f.Statement, f.Affected = worst.Rule, worst.Severity, worst.Statement, worst.Affected
		f.Cause, f.Help = mistake.Cause, mistake.Help
		if mistake.Severity == Error && !worst.AffectsAll {
			f.Rule, f.Severity, f.Key = mistake.Rule, Error, mistake.Key
		}
	}
	for _, replaced := range f.explains {
		replaced.Fix = nil
	}
	return &f
}
