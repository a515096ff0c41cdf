package lint

import (
	"slices"

	"xmcplint/lint/autofix"
	"xmcplint/mapper"
)

// tryOut tries the fixes whose result can't be known otherwise, and withdraws those that fail. What it learns from the
// corrections lets it merge their effects. It returns the tool names that the listener may get through its fixes.
func (f fixer) tryOut(state examined) (names []string) {
	isContested := f.contestedOperations(state)
	needsTrial := func(finding *Finding) bool {
		if finding.Fix == nil {
			return false
		}
		if finding.Fix.Kind == autofix.Correction {
			return !finding.Fix.IsLocal
		}
		// A repair is known to work, unless the tool that it publishes would take another's name.
		return finding.Fix.Kind != autofix.Safe && (finding.AffectsAll && len(isContested) > 0 ||
			finding.Outcome.LosesTool && slices.ContainsFunc(finding.Affected, func(a Affected) bool { return isContested[a.Origin] }))
	}
	f.run, f.isTrial = f.withoutTypoSearch(), true
	trial := f.fixAll(state, needsTrial)
	remaining, wasFixed := remaining{}, tallyAsShown(trial.fixed)
	if len(trial.fixed) > 0 {
		remaining = remainingIn(state, trial.examined)
	}
	var mistakes, effects []*Finding
	for _, finding := range state.findings {
		switch isGone := len(trial.fixed) > 0 && remaining.lacks(finding); {
		case needsTrial(finding) && (!isGone || trial.refused[finding.Identity()]):
			f.withdrawFailed(finding)
		case !isGone:
		case finding.Fix == nil && len(finding.Suggestions) > 0: // a typo is no effect, but the trial doesn't search for it
		case wasFixed.take(finding, finding.Source) == finding: // it is gone, but not through a fix of its own
			effects = append(effects, finding)
		case finding.Fix != nil && finding.Fix.Kind == autofix.Correction:
			mistakes = append(mistakes, finding)
		}
	}
	state.findings = mergeEffects(state.findings, mistakes, effects)
	names = newNames(state, trial.examined)
	if slices.ContainsFunc(state.findings, ofKinds(autofix.Repair, autofix.Guess)) {
		for _, tool := range state.listener.Tools {
			if tool.Verdict == mapper.Dropped {
				names = append(names, tool.Name)
			}
		}
	}
	return names
}

// contestedOperations returns the dropped operations whose name another one has too.
func (f fixer) contestedOperations(state examined) map[mapper.Origin]bool {
	counts := map[string]int{}
	for _, tool := range state.listener.Tools {
		counts[tool.Name]++
	}
	contested, n := map[mapper.Origin]bool{}, f.file.neighbours
	for _, tool := range state.listener.Tools {
		isReserved := n != nil && slices.ContainsFunc(n.entries, func(entry int) bool { return n.isReserved(tool.Name, entry) })
		if tool.Verdict == mapper.Dropped && (counts[tool.Name] > 1 && state.listener.State == Loads || isReserved) {
			contested[tool.Origin] = true
		}
	}
	return contested
}

func (f fixer) withdrawFailed(finding *Finding) {
	if f.isIgnored(finding) {
		finding.Fix = nil
	} else {
		finding.withdrawFix("the change would lose a tool, take another tool's name, or leave the finding")
	}
}
