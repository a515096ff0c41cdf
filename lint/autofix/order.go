package autofix

import (
	"maps"
	"slices"
	"sort"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
)

// This file decides which fixes are tried together, and in which order.

// inTurns returns the groups of fixes to try one after the other, until one has a fix that works. Mistakes are corrected
// first, since the other fixes are made for what the author meant. What has failed before is tried last.
func inTurns(offers []Offer, refused map[any]bool) [][]Offer {
	// A [Guess] may fail, so it must not use up the round's checks first.
	slices.SortStableFunc(offers, func(a, b Offer) int { return int(a.Kind) - int(b.Kind) })
	var typos, corrections, others, again []Offer
	for _, offer := range offers {
		switch fix := offer.Fix; {
		case refused[offer.ID] && !fix.UndoesTypo:
			again = append(again, offer)
		case fix.UndoesTypo:
			typos = append(typos, offer)
		case fix.Kind == Correction:
			corrections = append(corrections, offer)
		default:
			others = append(others, offer)
		}
	}
	ready, waiting := copiesLast(others)
	return [][]Offer{typos, corrections, ready, waiting, again}
}

// copiesLast puts the fixes that copy what another fix edits in a second group. If they
// wait for the next round, they copy what is fixed already and don't spread its findings.
func copiesLast(offers []Offer) (ready, waiting []Offer) {
	var starts []int
	for _, e := range EditsOf(offers) {
		starts = append(starts, e.Start)
	}
	slices.Sort(starts)
	for _, offer := range offers {
		isEditedByAnother := func(source document.Span) bool {
			others := sort.SearchInts(starts, source.End+1) - sort.SearchInts(starts, source.Start)
			for _, own := range offer.Edits {
				if others > 0 && own.Start >= source.Start && own.Start <= source.End {
					others--
				}
			}
			return others > 0
		}
		if slices.ContainsFunc(offer.Change.Sources, isEditedByAnother) {
			waiting = append(waiting, offer)
		} else {
			ready = append(ready, offer)
		}
	}
	return ready, waiting
}

// compatible returns the fixes whose edits don't overlap an earlier one's.
func compatible(offers []Offer) (chosen []Offer) {
	grouped := ByFile(offers)
	for _, name := range slices.Sorted(maps.Keys(grouped)) {
		chosen = append(chosen, compatibleInFile(grouped[name])...)
	}
	return chosen
}

func compatibleInFile(offers []Offer) []Offer {
	var taken []edit.Edit // sorted
	position := func(e edit.Edit) int {
		return sort.Search(len(taken), func(i int) bool { return taken[i].End >= e.Start })
	}
	var chosen []Offer
	for _, offer := range offers {
		fix := offer.Fix
		if slices.ContainsFunc(fix.Edits, func(e edit.Edit) bool {
			i := position(e)
			return i < len(taken) && conflict(taken[i], e, fix.IsSafe())
		}) {
			continue
		}
		for _, e := range fix.Edits {
			taken = slices.Insert(taken, position(e), e)
		}
		chosen = append(chosen, offer)
	}
	return chosen
}

// Edits that touch conflict, except for safe insertions at one place, which add keys of their own.
func conflict(taken, e edit.Edit, safe bool) bool {
	bothInsert := taken.Start == taken.End && e.Start == e.End
	return taken.Start <= e.End && (!bothInsert || !safe)
}

// ByFile groups fixes by the source that they edit.
func ByFile(offers []Offer) map[string][]Offer {
	grouped := map[string][]Offer{}
	for _, offer := range offers {
		grouped[offer.File] = append(grouped[offer.File], offer)
	}
	return grouped
}

// EditsOf returns the edits of some fixes to one file.
func EditsOf(offers []Offer) []edit.Edit {
	var edits []edit.Edit
	for _, offer := range offers {
		edits = append(edits, offer.Edits...)
	}
	return edits
}
