package accept

// match is an old form, and the new form that accepts its values or comes closest to that.
type match struct {
	old, current *form
	result       *result
	// overlap has the changes that come from other branches of a oneOf.
	overlap *result
}

func (m match) effects() effects { return m.result.effects | m.overlap.effects }

// isExact leaves out the overlap, which is reported for every match.
func (m match) isExact() bool { return m.current != nil && m.result.effects&^rewords == 0 }

// matchForms finds a new form for each old form of one type, and reports what differs.
func (c *Comparer) matchForms(r *result, old, current []*form) {
	matches := make([]match, len(old))
	// A new form that still equals one old form is not what another has been changed into.
	hasEqual, isMatched := map[*form]bool{}, map[*form]bool{}
	for i := range old {
		matches[i] = c.matchAt(old, current, i)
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
			if m.result.effects.has(specifies) {
				r.add("", Reworded, "no longer has a separate branch for "+c.describe(m.old))
				r.effects |= specifies
			}
		default:
			isMatched[m.current] = true
			r.include("", m.result)
		}
	}
	for _, f := range current {
		if isMatched[f] {
			continue
		}
		if c.steps > maxSteps {
			r.add("", Undecided, tooComplexText)
			return
		}
		reverse := c.bestMatch(f, old)
		if reverse.current == nil || reverse.effects().has(breaks|specifies) {
			r.add("", Widened, "now also accepts "+c.describe(f))
		}
	}
	for _, m := range matches {
		if m.current != nil {
			r.sideEffects = append(r.sideEffects, m.overlap.changes...)
			r.effects |= m.overlap.effects
		}
	}
}
