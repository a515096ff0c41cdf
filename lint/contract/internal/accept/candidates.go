package accept

import (
	"cmp"
	"slices"

	"xmcplint/mapper/schema"
)

// In a large union, trying every pair would take too long. Only this many of the closest forms are tried.
const maxCandidates = 32

// matchAt finds the match for the old form at an index.
func (c *Comparer) matchAt(old, current []*form, index int) match {
	if len(old) == 1 && len(current) == 1 {
		return c.match(old[0], current[0])
	}
	if len(old) == len(current) && len(old) > maxCandidates && !c.conflict(old[index], current[index]) {
		if m := c.match(old[index], current[index]); !m.result.effects.has(breaks | widens) {
			return m
		}
	}
	return c.bestMatch(old[index], current)
}

func (c *Comparer) match(old, current *form) match {
	return match{old, current, c.forms(old, current), c.overlaps(old, current)}
}

// bestMatch returns a match without a new form if the old form conflicts with all of them.
func (c *Comparer) bestMatch(old *form, forms []*form) match {
	var candidates []*form
	distances := map[*form]int{}
	for _, f := range forms {
		if !c.conflict(old, f) {
			candidates, distances[f] = append(candidates, f), c.distance(old, f)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *form) int { return cmp.Compare(distances[a], distances[b]) })
	best := match{old: old}
	for _, f := range candidates[:min(len(candidates), maxCandidates)] {
		m := c.match(old, f)
		if best.current == nil || m.rank() < best.rank() {
			best = m
		}
		if best.effects() == 0 || c.steps > maxSteps {
			break
		}
	}
	return best
}

// rank is lower for a closer match.
func (m match) rank() int {
	switch e := m.effects(); {
	case m.result.effects.has(breaks):
		return 4
	case e.has(breaks):
		return 3
	case e.has(widens | specifies):
		return 2
	case e.has(rewords):
		return 1
	}
	return 0
}

// distance guesses how unlikely it is that one form was edited into the other.
func (c *Comparer) distance(a, b *form) int {
	distance := 0
	if a.branchName() != b.branchName() {
		distance++
	}
	if a.of == schema.Object {
		left, right := c.objectOf(a), c.objectOf(b)
		distance += 2 * (len(left.names) + len(right.names))
		for _, name := range left.names {
			if right.fields[name] != nil {
				distance -= 4
			}
		}
	}
	return distance
}

// branchName returns the name of the first part that not all forms of the shape have, if that part has one.
func (f *form) branchName() string {
	forms := f.shape.forms
	first, last := forms[0].parts, forms[len(forms)-1].parts
	for i, part := range f.parts {
		if i >= len(first) || i >= len(last) || part != first[i] || part != last[i] {
			return part.Name
		}
	}
	return ""
}

// conflict reports whether two objects list different values for a property, so that they can't be the same branch.
func (c *Comparer) conflict(a, b *form) bool {
	if a.of != schema.Object {
		return false
	}
	if c.differInTag(a, b) {
		return true
	}
	left, right := c.objectOf(a), c.objectOf(b)
	c.steps += 1 + len(left.names)
	return slices.ContainsFunc(left.names, func(name string) bool {
		if right.fields[name] == nil {
			return false
		}
		values, others := c.listedValues(left.fields[name]), c.listedValues(right.fields[name])
		return len(values) > 0 && len(others) > 0 &&
			!slices.ContainsFunc(values, func(v schema.Value) bool { return schema.Contains(others, v) })
	})
}
