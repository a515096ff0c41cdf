package accept

import (
	"cmp"
	"slices"
)

// match is an old form, and the new form that accepts its values or comes closest to that.
type match struct {
	old, current *form
	result       *result
	// overlap has the changes that come from other branches of a oneOf.
	overlap *result
}

func (m match) effects() effects { return m.result.effects | m.overlap.effects }

func (m match) isExact() bool { return m.current != nil && m.effects()&^rewords == 0 }

// matchForms finds a new form for each old form of one type, and reports what differs.
func (c *Comparer) matchForms(r *result, old, current []*form) {
	matches := make([]match, len(old))
	// A new form that still equals one old form is not what another has been changed into.
	hasEqual, isMatched := map[*form]bool{}, map[*form]bool{}
	for i, f := range old {
		matches[i] = c.bestMatch(f, current, len(old) == 1 && len(current) == 1)
		if c.steps > maxSteps && len(current) > 1 {
			r.add("", Undecided, tooComplexText)
			return
		}
		hasEqual[matches[i].current] = hasEqual[matches[i].current] || matches[i].isExact()
	}
	for _, m := range matches {
		switch {
		case m.current == nil, hasEqual[m.current] && m.result.effects.has(breaks):
			r.add("", Narrowed, "no longer accepts "+c.describe(m.old))
		case hasEqual[m.current] && !m.isExact():
			r.effects |= m.result.effects & specifies
		default:
			isMatched[m.current] = true
			r.include("", m.result)
		}
	}
	for _, f := range current {
		if isMatched[f] {
			continue
		}
		reverse := c.bestMatch(f, old, false)
		if reverse.current == nil || reverse.effects().has(breaks|specifies) {
			r.add("", Widened, "now also accepts "+c.describe(f))
		}
	}
	// An overlap is usually the side effect of a change that has been reported above.
	reported := r.effects
	for _, m := range matches {
		if m.current == nil {
			continue
		}
		for _, change := range m.overlap.changes {
			if change.Kind.Breaking() && !reported.has(breaks) || !reported.has(breaks|widens) {
				r.add("", change.Kind, change.Text)
			}
		}
		r.effects |= m.overlap.effects
	}
}

// bestMatch returns no new form if none has a value in common with the old one, unless isOnlyPair is set.
func (c *Comparer) bestMatch(old *form, candidates []*form, isOnlyPair bool) match {
	if !isOnlyPair {
		c.steps += len(candidates) / 16
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(f *form) bool { return c.differInTag(old, f) })
		distances := make(map[*form]int, len(candidates))
		for _, f := range candidates {
			distances[f] = c.distance(old, f)
		}
		slices.SortStableFunc(candidates, func(a, b *form) int { return cmp.Compare(distances[a], distances[b]) })
	}
	best := match{old: old}
	for _, f := range candidates {
		m := match{old, f, c.forms(old, f), c.overlaps(old, f)}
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
	if a.of == objectType {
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
			return part.name
		}
	}
	return ""
}

// differInTag reports whether two objects list different values for a property, as in kind: cat and kind: dog.
func (c *Comparer) differInTag(a, b *form) bool {
	if a.of != objectType {
		return false
	}
	left, right := c.objectOf(a), c.objectOf(b)
	return slices.ContainsFunc(left.names, func(name string) bool {
		if right.fields[name] == nil {
			return false
		}
		tags, otherTags := c.tags(left.fields[name]), c.tags(right.fields[name])
		return len(tags) > 0 && len(otherTags) > 0 &&
			!slices.ContainsFunc(tags, func(v value) bool { return holds(otherTags, v) })
	})
}

// tags returns the values of a property that accepts only a list of values.
func (c *Comparer) tags(f *field) []value {
	s := c.shapeOf(f.schema)
	if len(s.forms) > 0 || s.contradictory {
		return nil
	}
	return s.values
}
