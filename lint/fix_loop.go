package lint

import (
	"slices"
	"sort"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
)

const (
	// One fix can uncover the next, and two that touch each other take a round each.
	maxRounds = 100
	// Finding the fixes that fail takes a check each, so a round gives up after this many.
	maxChecksInRound = 64
	// Each check after a typo's correction searches for the next typos, which is slow in comparison.
	maxTypoRounds = 4
)

// fixer applies the fixes of one listener in memory, and keeps only those whose result it has checked.
type fixer struct {
	*run
	file File
	// isTrial is set where the outcome only decides which fixes are offered. All rounds then share one round's checks.
	isTrial bool
	// onRound, if set, is given each round's fixes and the document that they were made for.
	onRound func(before *document.Document, fixed []fixGroup)
}

// fixOutcome is a listener after some fixes.
type fixOutcome struct {
	examined
	*Rewrite
}

// fixAll fixes until nothing more of these kinds can be fixed.
func (f fixer) fixAll(start examined, kinds []FixKind) fixOutcome {
	outcome, checksLeft := fixOutcome{start, &Rewrite{}}, maxChecksInRound
	for typoRounds := 0; len(outcome.Rounds) < maxRounds && typoRounds <= maxTypoRounds; {
		offered := f.offered(outcome.examined, kinds)
		if len(offered) == 0 {
			break
		}
		r := round{fixer: f, judge: f.newJudge(outcome.examined)}
		for _, candidates := range typosFirst(offered) {
			if len(r.accepted) == 0 && len(candidates) > 0 {
				r.checksLeft = checksLeft
				r.try(compatible(candidates))
			}
		}
		if len(r.accepted) == 0 {
			break
		}
		if f.isTrial {
			checksLeft = r.checksLeft
		}
		if r.accepted[0].fix().undoesTypo {
			typoRounds++
		}
		if f.onRound != nil {
			f.onRound(outcome.mapped.Document, r.accepted)
		}
		outcome.examined, outcome.Text = r.best, r.best.mapped.Document.Text
		outcome.Rounds = append(outcome.Rounds, editsOf(r.accepted))
		outcome.Fixed = append(outcome.Fixed, slices.Concat(r.accepted...)...)
	}
	return outcome
}

// fixGroup is the findings that share one fix.
type fixGroup []*Finding

func (g fixGroup) fix() *Fix { return g[0].Fix }

func (g fixGroup) operations() operationSet {
	operations := operationSet{}
	for _, finding := range g {
		for _, affected := range finding.Affected {
			operations[affected.Origin.Label()] = true
		}
	}
	return operations
}

// offered returns the fixes of the findings that are not ignored.
func (f fixer) offered(state examined, kinds []FixKind) []fixGroup {
	var fixable []*Finding
	for _, finding := range state.findings {
		if finding.Fix != nil && slices.Contains(kinds, finding.Fix.Kind) {
			fixable = append(fixable, finding)
		}
	}
	var groups []fixGroup
	index := map[*Fix]int{}
	for _, finding := range f.ignores.filter(fixable, make([]bool, len(f.Settings.Ignores))) {
		if i, shared := index[finding.Fix]; shared {
			groups[i] = append(groups[i], finding)
		} else {
			index[finding.Fix], groups = len(groups), append(groups, fixGroup{finding})
		}
	}
	// Corrections are the ones that may fail, so they must not use up the round's checks first.
	slices.SortStableFunc(groups, func(a, b fixGroup) int { return int(a.fix().Kind) - int(b.fix().Kind) })
	return groups
}

// sourcesFirst puts the fixes that copy what another fix edits in a second group. If they
// wait for the next round, they copy what is fixed already and don't spread its findings.
func sourcesFirst(groups []fixGroup) [2][]fixGroup {
	var starts []int
	for _, e := range editsOf(groups) {
		starts = append(starts, e.Start)
	}
	slices.Sort(starts)
	var ready, waiting []fixGroup
	for _, group := range groups {
		isEditedByAnother := func(source document.Span) bool {
			others := sort.SearchInts(starts, source.End+1) - sort.SearchInts(starts, source.Start)
			for _, own := range group.fix().Edits {
				if others > 0 && own.Start >= source.Start && own.Start <= source.End {
					others--
				}
			}
			return others > 0
		}
		if slices.ContainsFunc(group.fix().change.Sources, isEditedByAnother) {
			waiting = append(waiting, group)
		} else {
			ready = append(ready, group)
		}
	}
	return [2][]fixGroup{ready, waiting}
}

// compatible returns the fixes whose edits don't overlap an earlier one's.
func compatible(groups []fixGroup) []fixGroup {
	var taken []edit.Edit // sorted
	position := func(e edit.Edit) int {
		return sort.Search(len(taken), func(i int) bool { return taken[i].End >= e.Start })
	}
	var chosen []fixGroup
	for _, group := range groups {
		fix := group.fix()
		if slices.ContainsFunc(fix.Edits, func(e edit.Edit) bool {
			i := position(e)
			return i < len(taken) && conflict(taken[i], e, fix.IsSafe())
		}) {
			continue
		}
		for _, e := range fix.Edits {
			taken = slices.Insert(taken, position(e), e)
		}
		chosen = append(chosen, group)
	}
	return chosen
}

// Edits that touch conflict, except for safe insertions at one place, which add keys of their own.
func conflict(taken, e edit.Edit, safe bool) bool {
	bothInsert := taken.Start == taken.End && e.Start == e.End
	return taken.Start <= e.End && (!bothInsert || !safe)
}

func editsOf(groups []fixGroup) []edit.Edit {
	var edits []edit.Edit
	for _, group := range groups {
		edits = append(edits, group.fix().Edits...)
	}
	return edits
}

// round applies as many fixes as it can to one state.
type round struct {
	fixer
	judge      judge
	accepted   []fixGroup
	best       examined
	checksLeft int
}

// try takes the fixes all at once, or else looks for the faulty ones.
func (r *round) try(candidates []fixGroup) {
	if r.checksLeft == 0 || len(candidates) == 0 {
		return
	}
	r.checksLeft--
	together, before := slices.Concat(r.accepted, candidates), r.judge.before.mapped.Document
	checker := r.run
	if r.isTrial && (candidates[0].fix().undoesTypo || !hasTypoFix(r.judge.before.findings)) {
		checker = r.withoutTypoSearch()
	}
	after := checker.examine(r.file, before.Edited(editsOf(together)))
	blamed, isAccepted := r.judge.verdict(after, together)
	if isAccepted {
		r.accepted, r.best = together, after
		return
	}
	if len(blamed) == 0 {
		blamed = blameForFaults(r.judge.before, after, together)
	}
	others, suspects, areFaulty := separateSuspects(candidates, blamed)
	switch half := len(candidates) / 2; {
	case len(others) > 0 && len(suspects) > 0:
		r.try(others)
		r.try(suspects)
	case half > 0 && !areFaulty:
		r.try(candidates[:half])
		r.try(candidates[half:])
	}
}
