package mapper

import (
	"slices"

	"xmcplint/mapper/document"
)

// cycleSearch is Tarjan's algorithm. It finds the groups of schemas that all lead to each other.
type cycleSearch struct {
	visited int
	// open are the schemas whose group is not complete.
	open []*Schema
}

// visit is what a [cycleSearch] knows of a schema.
type visit struct {
	// order is when the search reached it, from 1.
	order  int
	isOpen bool
}

// search calls finish for each new schema after its children, and onGroup for each group that may have a cycle.
// It returns the order of the earliest open schema that s leads back to.
func (c *cycleSearch) search(s *Schema, finish func(*Schema), onGroup func([]*Schema)) (earliest int) {
	switch {
	case s.visit.isOpen:
		return s.visit.order
	case s.visit.order > 0:
		return c.visited + 1
	}
	c.visited++
	s.visit = visit{c.visited, true}
	groupStart, earliest := len(c.open), s.visit.order
	c.open = append(c.open, s)
	s.eachChild(func(child *Schema, _ *Trail) { earliest = min(earliest, c.search(child, finish, onGroup)) })
	finish(s)
	if earliest == s.visit.order {
		group := c.open[groupStart:]
		if s.extent.recursive {
			onGroup(group)
		}
		for _, member := range group {
			member.visit.isOpen = false
		}
		c.open = c.open[:groupStart]
	}
	return earliest
}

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
			if child.visit.isOpen && arrivals[child].from == nil {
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
