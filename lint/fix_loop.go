package lint

import (
	"maps"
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
	maxTypoRounds = 8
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
	// fixed are the findings that are gone, and refused those whose fix has failed.
	fixed   []*Finding
	refused map[Identity]bool
}

// ofKinds returns a test for the findings that have such a fix.
func ofKinds(kinds ...FixKind) func(*Finding) bool {
	return func(f *Finding) bool { return f.Fix != nil && slices.Contains(kinds, f.Fix.Kind) }
}

// fixAll fixes until no more of the wanted findings can be fixed.
func (f fixer) fixAll(start examined, isWanted func(*Finding) bool) fixOutcome {
	outcome, checksLeft := fixOutcome{examined: start, refused: map[Identity]bool{}}, maxChecksInRound
	for rounds, typoRounds := 0, 0; rounds < maxRounds && typoRounds <= maxTypoRounds; rounds++ {
		offered := f.offered(outcome.examined, isWanted)
		if len(offered) == 0 {
			break
		}
		r := round{fixer: f, judge: f.newJudge(outcome.examined), refused: outcome.refused}
		for _, candidates := range inTurns(offered, outcome.refused) {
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
		outcome.examined, outcome.fixed = r.best, append(outcome.fixed, slices.Concat(r.accepted...)...)
		for _, group := range r.accepted {
			delete(outcome.refused, group[0].Identity())
		}
	}
	return outcome
}

// inTurns returns the groups of fixes to try one after the other, until one has a fix that works. Mistakes are corrected
// first, since the other fixes are made for what the author meant. What has failed before is tried last.
func inTurns(groups []fixGroup, refused map[Identity]bool) [][]fixGroup {
	var typos, corrections, others, again []fixGroup
	for _, group := range groups {
		switch fix := group.fix(); {
		case refused[group[0].Identity()] && !fix.undoesTypo:
			again = append(again, group)
		case fix.undoesTypo:
			typos = append(typos, group)
		case fix.Kind == Correction:
			corrections = append(corrections, group)
		default:
			others = append(others, group)
		}
	}
	ready, waiting := sourcesFirst(others)
	return [][]fixGroup{typos, corrections, ready, waiting, again}
}

// fixGroup is the findings that share one fix.
type fixGroup []*Finding

func (g fixGroup) fix() *Fix { return g[0].Fix }

// file returns the name of the source that the fix edits.
func (g fixGroup) file() string { return g[0].At.File }

func byFile(groups []fixGroup) map[string][]fixGroup {
	grouped := map[string][]fixGroup{}
	for _, group := range groups {
		grouped[group.file()] = append(grouped[group.file()], group)
	}
	return grouped
}

func (g fixGroup) operations() operationSet {
	operations := operationSet{}
	for _, finding := range g {
		for _, affected := range finding.Affected {
			operations[affected.Origin.Label()] = true
		}
	}
	return operations
}

// offered returns the fixes of the wanted findings that are not ignored.
func (f fixer) offered(state examined, isWanted func(*Finding) bool) []fixGroup {
	var groups []fixGroup
	index := map[*Fix]int{}
	for _, finding := range state.findings {
		if !isWanted(finding) || f.isIgnored(finding) {
			continue
		}
		if i, shared := index[finding.Fix]; shared {
			groups[i] = append(groups[i], finding)
		} else {
			index[finding.Fix], groups = len(groups), append(groups, fixGroup{finding})
		}
	}
	// A guess may fail, so it must not use up the round's checks first.
	slices.SortStableFunc(groups, func(a, b fixGroup) int { return int(a.fix().Kind) - int(b.fix().Kind) })
	return groups
}

// isIgnored also holds for a correction that would change one operation for which the finding is ignored.
func (f fixer) isIgnored(finding *Finding) bool {
	if len(f.Settings.Ignores) == 0 {
		return false
	}
	kept := f.ignores.filter([]*Finding{finding}, make([]bool, len(f.Settings.Ignores)))
	return len(kept) == 0 || kept[0].Fix != finding.Fix || finding.Fix.Kind == Correction && kept[0] != finding
}

// sourcesFirst puts the fixes that copy what another fix edits in a second group. If they
// wait for the next round, they copy what is fixed already and don't spread its findings.
func sourcesFirst(groups []fixGroup) (ready, waiting []fixGroup) {
	var starts []int
	for _, e := range editsOf(groups) {
		starts = append(starts, e.Start)
	}
	slices.Sort(starts)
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
	return ready, waiting
}

// compatible returns the fixes whose edits don't overlap an earlier one's.
func compatible(groups []fixGroup) (chosen []fixGroup) {
	grouped := byFile(groups)
	for _, name := range slices.Sorted(maps.Keys(grouped)) {
		chosen = append(chosen, compatibleInFile(grouped[name])...)
	}
	return chosen
}

func compatibleInFile(groups []fixGroup) []fixGroup {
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
	refused    map[Identity]bool
	best       examined
	checksLeft int
}

// try takes the fixes all at once, or else looks for the faulty ones.
func (r *round) try(candidates []fixGroup) {
	if r.checksLeft == 0 || len(candidates) == 0 {
		return
	}
	r.checksLeft--
	together, edited := slices.Concat(r.accepted, candidates), r.judge.before.sources
	for name, groups := range byFile(together) {
		edited = edited.with(edited.named(name).Edited(editsOf(groups)))
	}
	after := r.check(r.file, edited)
	blamed, isAccepted := r.judge.verdict(after, together)
	if isAccepted {
		r.accepted, r.best = together, after
		return
	}
	if len(blamed) == 0 && r.file.Bundle == nil { // the faults of a bundle are not in the edited text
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
	default:
		for _, group := range candidates {
			r.refused[group[0].Identity()] = true
		}
	}
}
