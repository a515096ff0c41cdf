package accept

import (
	"iter"
	"math/big"
	"slices"

	"xmcplint/mapper/schema"
)

// A oneOf refuses a value that matches two of its branches. So a new or wider branch can refuse a call.

// excluded yields the oneOf branches that the form's values must not match, each with its index.
func (f *form) excluded() iter.Seq2[int, *Schema] {
	return func(yield func(int, *Schema) bool) {
		for _, chosen := range f.choices {
			for i, branch := range chosen.owner.All(schema.OneOf) {
				if i != chosen.index && !yield(i, branch.Schema) {
					return
				}
			}
		}
	}
}

// overlaps compares the branches that two forms exclude.
func (c *Comparer) overlaps(old, current *form) *result {
	r := &result{}
	isNoWider := func(now, before *Schema) bool { return !c.schemas(before, now).effects.has(widens) }
	if c.excludesMore(current, old, isNoWider) {
		r.add("", Undecided, "may now match more than one branch of its oneOf")
	}
	isNoNarrower := func(before, now *Schema) bool { return !c.schemas(before, now).effects.has(breaks) }
	if c.excludesMore(old, current, isNoNarrower) {
		r.add("", Widened, "now accepts values that matched more than one branch of its oneOf")
	}
	return r
}

// excludesMore reports whether f excludes a branch that a value of the other form may match. That is
// impossible if the other form excludes a branch that covers it.
func (c *Comparer) excludesMore(f, other *form, isCoveredBy func(branch, otherBranch *Schema) bool) bool {
	for index, branch := range f.excluded() {
		if c.steps > maxSteps {
			return true
		}
		if !c.mayMatch(other, branch, matchDepth, listedNames) {
			continue
		}
		isCovered := false
		// Most edits leave a branch near its old position, so those are tried first.
		for _, wantsNear := range [...]bool{true, false} {
			for i, otherBranch := range other.excluded() {
				isNear := max(i-index, index-i) <= 2
				isCovered = isCovered || isNear == wantsNear && isCoveredBy(branch, otherBranch)
			}
			if isCovered {
				break
			}
		}
		if !isCovered {
			return true
		}
	}
	return false
}

// matchDepth is how many levels of properties and items are searched for a difference between two branches.
const matchDepth = 3

// nameUse says which property names the values of a form are assumed to have.
type nameUse bool

const (
	anyNames    nameUse = false
	listedNames nameUse = true
)

// mayMatch is false only if no value of the form is valid under the schema.
func (c *Comparer) mayMatch(f *form, s *Schema, depth int, names nameUse) bool {
	other := c.shapeOf(s)
	if other.tooComplex || other.unintended.Has(f.of) {
		return true
	}
	for _, v := range other.values {
		isInForm := func(e *evaluation) bool {
			refuses := func(part *Schema) bool { return !e.passesOwnKeywords(part) }
			return !slices.ContainsFunc(f.parts, refuses) && e.accepts(f.shape.schema) && e.accepts(s)
		}
		if v.Type == f.of && c.howOften(v, isInForm) != never {
			return true
		}
	}
	return slices.ContainsFunc(other.forms, func(g *form) bool {
		return g.of == f.of && c.formsOverlap(f, g, depth, names)
	})
}

func (c *Comparer) formsOverlap(f, g *form, depth int, names nameUse) bool {
	if c.differInTag(f, g) {
		return false
	}
	c.steps++
	left, right := f.interval(), g.interval()
	switch {
	case !left.overlaps(right):
		return false
	case f.only != nil && g.only != nil && *f.only != *g.only:
		return false
	case depth == 0 || c.steps > maxSteps:
		return true
	case f.of == schema.Array:
		mayBeEmpty := left.holds(new(big.Rat)) && right.holds(new(big.Rat))
		return mayBeEmpty || c.schemasOverlap(c.item(f, 0), c.item(g, 0), depth-1, names)
	case f.of == schema.Object:
		return c.objectsOverlap(f, g, depth-1, names)
	}
	return true
}

func (c *Comparer) objectsOverlap(f, g *form, depth int, names nameUse) bool {
	left, right := c.objectOf(f), c.objectOf(g)
	for _, o := range [...]*object{left, right} {
		for _, name := range o.names {
			a, b := left.field(name).schema, right.field(name).schema
			if o.fields[name].required && !c.schemasOverlap(a, b, depth, names) {
				return false
			}
		}
	}
	needsUnlistedName := func(name string) bool {
		return right.fields[name].required && left.fields[name] == nil && len(c.unlistedValues(f, name)) == 0
	}
	return names == anyNames || !slices.ContainsFunc(right.names, needsUnlistedName)
}

func (c *Comparer) schemasOverlap(a, b *Schema, depth int, names nameUse) bool {
	left := c.shapeOf(a)
	return left.tooComplex || left.unintended&c.shapeOf(b).types() != 0 ||
		slices.ContainsFunc(left.values, func(v schema.Value) bool { return c.mayAccept(b, v) }) ||
		slices.ContainsFunc(left.forms, func(f *form) bool { return c.mayMatch(f, b, depth, names) })
}

// mayMatchBoth reports whether one object may match two forms of a shape, as anyOf allows.
// Then a call may use the property names of both.
func (c *Comparer) mayMatchBoth(f, g *form) bool {
	excludeEachOther := slices.ContainsFunc(f.choices, func(mine choice) bool {
		return slices.ContainsFunc(g.choices, func(its choice) bool { return its.owner == mine.owner && its != mine })
	})
	return !excludeEachOther && c.formsOverlap(f, g, matchDepth, anyNames)
}
