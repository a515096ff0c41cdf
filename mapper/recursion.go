package mapper

import (
	"slices"

	"xmcplint/mapper/document"
)

// reportRecursion gives one reason to a group of schemas that all lead to each other, however many
// cycles run through it. The reason is the shortest cycle through the group's first schema in the
// text, so that it doesn't depend on which operation reached the group first.
func (b *builder) reportRecursion(group []*Schema) {
	type arrival struct {
		from *Schema
		via  *Trail
	}
	first := slices.MinFunc(group, func(a, b *Schema) int { return a.At.Start - b.At.Start })
	arrivals := map[*Schema]arrival{}
	for queue := []*Schema{first}; len(queue) > 0 && arrivals[first].from == nil; queue = queue[1:] {
		queue[0].eachChild(func(child *Schema, via *Trail) {
			if child.extent.open && arrivals[child].from == nil {
				arrivals[child], queue = arrival{queue[0], via}, append(queue, child)
			}
		})
	}
	var refs []*document.Node
	for step := arrivals[first]; step.from != nil; step = arrivals[step.from] {
		if step.via != nil {
			refs = append(refs, step.via.ref)
		}
		if step.from == first {
			break
		}
	}
	// A schema that only contains a recursive one has no cycle of its own.
	if len(refs) > 0 {
		slices.Reverse(refs)
		first.reasons = append(first.reasons, b.cycle(refs, "recursive", "the input is recursive"))
	}
}
