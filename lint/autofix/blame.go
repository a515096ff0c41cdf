package autofix

import (
	"slices"
	"sort"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
)

// separateSuspects takes out the last fix of each blamed operation. So a few checks find any number of faulty fixes.
// If every candidate is the only fix of a blamed operation, they are all known to be faulty.
func separateSuspects(candidates []Offer, blamed Operations) (others, suspects []Offer, areFaulty bool) {
	last, counts := map[string]int{}, map[string]int{}
	for i, offer := range candidates {
		for operation := range offer.Operations {
			if blamed[operation] {
				last[operation] = i
				counts[operation]++
			}
		}
	}
	isSuspect, isFaulty := map[int]bool{}, map[int]bool{}
	for operation, i := range last {
		isSuspect[i] = true
		if counts[operation] == 1 {
			isFaulty[i] = true
		}
	}
	for i, offer := range candidates {
		if isSuspect[i] {
			suspects = append(suspects, offer)
		} else {
			others = append(others, offer)
		}
	}
	return others, suspects, len(isFaulty) == len(candidates)
}

// BlameForFaults names the operations of the fixes that wrote something that NSwag rejects, such as a $ref to nothing.
func BlameForFaults(before, after *mapper.MappedListener, offers []Offer) Operations {
	isOld := map[string]bool{}
	for _, fault := range before.Model.Faults {
		isOld[fault.Key] = true
	}
	written, blamed := writtenBy(offers), Operations{}
	for _, fault := range after.Model.Faults {
		i := sort.Search(len(written), func(i int) bool { return written[i].End >= fault.At.Start })
		if !isOld[fault.Key] && i < len(written) && written[i].Start <= fault.At.End {
			for operation := range written[i].offer.Operations {
				blamed[operation] = true
			}
		}
	}
	return blamed
}

// writtenEdit is an edit, and the fix that it is part of.
type writtenEdit struct {
	edit.Edit
	offer Offer
}

// writtenBy returns the edits in order, with the offsets that their text has once they are all applied.
func writtenBy(offers []Offer) []writtenEdit {
	var written []writtenEdit
	for _, offer := range offers {
		for _, e := range offer.Edits {
			written = append(written, writtenEdit{e, offer})
		}
	}
	slices.SortStableFunc(written, func(a, b writtenEdit) int { return a.Start - b.Start })
	shift := 0
	for i, e := range written {
		written[i].Start, written[i].End = e.Start+shift, e.Start+shift+len(e.Text)
		shift += len(e.Text) - (e.End - e.Start)
	}
	return written
}
