package lint

import (
	"slices"
	"sort"

	"xmcplint/lint/edit"
)

// separateSuspects takes out the last fix of each blamed operation. So a few checks find any number of faulty fixes.
// If every candidate is the only fix of a blamed operation, they are all known to be faulty.
func separateSuspects(candidates []fixGroup, blamed operationSet) (others, suspects []fixGroup, areFaulty bool) {
	last, counts := map[string]int{}, map[string]int{}
	for i, group := range candidates {
		for operation := range group.operations() {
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
	for i, group := range candidates {
		if isSuspect[i] {
			suspects = append(suspects, group)
		} else {
			others = append(others, group)
		}
	}
	return others, suspects, len(isFaulty) == len(candidates)
}

// blameForFaults names the operations of the fixes that wrote something that NSwag rejects, such as a $ref to nothing.
func blameForFaults(before, after examined, groups []fixGroup) operationSet {
	isOld := map[string]bool{}
	for _, fault := range before.mapped.Model.Faults {
		isOld[fault.Key] = true
	}
	written, blamed := writtenBy(groups), operationSet{}
	for _, fault := range after.mapped.Model.Faults {
		i := sort.Search(len(written), func(i int) bool { return written[i].End >= fault.At.Start })
		if !isOld[fault.Key] && i < len(written) && written[i].Start <= fault.At.End {
			for operation := range written[i].group.operations() {
				blamed[operation] = true
			}
		}
	}
	return blamed
}

// groupEdit is an edit, and the fix that it is part of.
type groupEdit struct {
	edit.Edit
	group fixGroup
}

// writtenBy returns the edits in order, with the offsets that their text has once they are all applied.
func writtenBy(groups []fixGroup) []groupEdit {
	var written []groupEdit
	for _, group := range groups {
		for _, e := range group.fix().Edits {
			written = append(written, groupEdit{e, group})
		}
	}
	slices.SortStableFunc(written, func(a, b groupEdit) int { return a.Start - b.Start })
	shift := 0
	for i, e := range written {
		written[i].Start, written[i].End = e.Start+shift, e.Start+shift+len(e.Text)
		shift += len(e.Text) - (e.End - e.Start)
	}
	return written
}
