package accept

import (
	"slices"
	"strings"

	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// forms compares two forms of the same type, without the oneOf branches that they must not match.
func (c *Comparer) forms(old, current *form) *result {
	c.steps++
	r := &result{}
	compareIntervals(r, old, current)
	compareListed(r, old, current)
	switch old.of {
	case schema.String:
		comparePatterns(r, old, current)
		compareFormats(r, old, current)
	case schema.Number:
		compareFormats(r, old, current)
	case schema.Array:
		c.compareArrays(r, old, current)
	default:
		c.compareObjects(r, old, current)
	}
	c.compareConditions(r, old, current)
	return r
}

func (f *form) interval() interval {
	if f.limits == nil {
		f.limits = new(rangeOf(f.parts, f.of))
	}
	return *f.limits
}

// impliedInterval also has the limits that a format implies, which make a new bound harmless.
func (f *form) impliedInterval() interval {
	implied := f.interval()
	for _, format := range f.formats() {
		if f.of == schema.Number && isChecked(format) {
			limits := rangeOfFormat(format)
			implied.lower, implied.upper = stricter(implied.lower, limits.lower), stricter(implied.upper, limits.upper)
		}
	}
	return implied
}

func compareIntervals(r *result, old, current *form) {
	was, is := old.interval(), current.interval()
	implied := old.impliedInterval()
	compareBounds(r, was.lower, implied.lower, is.lower)
	compareBounds(r, was.upper, implied.upper, is.upper)

	narrows, widened := !isMultiple(was.step, is.step), !isMultiple(is.step, was.step)
	text := changeText("multipleOf ", strings.Join(was.multipleOf, " and "), strings.Join(is.multipleOf, " and "))
	switch {
	case narrows && !was.isWhole() && is.isWhole() && len(without(is.multipleOf, was.multipleOf)) == 0:
		r.add("", Retyped, "is now integer, not number")
	case narrows:
		r.add("", Narrowed, text)
	case widened && slices.Equal(was.multipleOf, is.multipleOf):
		r.add("", Widened, "is now number, not integer")
	case widened:
		r.add("", Widened, text)
	}
	if widened {
		r.effects |= widens
	}
}

func compareBounds(r *result, was, implied, is bound) {
	switch {
	case was.written == is.written:
	case is.compare(implied) > 0:
		r.add("", Narrowed, changeText("", was.written, is.written))
	case is.compare(was) < 0:
		r.add("", Widened, changeText("", was.written, is.written))
	}
}

// compareListed compares enums of arrays or objects.
func compareListed(r *result, old, current *form) {
	switch {
	case old.only == nil && current.only == nil:
	case old.only == nil:
		r.add("", Narrowed, "is now limited to a list of values")
	case current.only == nil:
		r.add("", Widened, "is no longer limited to a list of values")
	case *old.only != *current.only:
		r.add("", Narrowed, "no longer accepts "+old.only.String())
		r.add("", Widened, "now also accepts "+current.only.String())
	}
}

func (f *form) patterns() []string {
	return distinctTexts(f.parts, func(s *Schema) string { return s.Get(schema.Pattern).Text })
}

func (f *form) formats() []string {
	return distinctTexts(f.parts, func(s *Schema) string { return formatFor(s, f.of) })
}

// distinctTexts returns the non-empty values of one keyword in some parts, sorted.
func distinctTexts(parts schema.Parts, textOf func(*Schema) string) []string {
	var texts []string
	for _, part := range parts {
		if text := textOf(part); text != "" {
			texts = append(texts, text)
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func comparePatterns(r *result, old, current *form) {
	was, is := old.patterns(), current.patterns()
	removed, added := without(was, is), without(is, was)
	text := changeText("the pattern ", wording.Shorten(wording.List(removed), 60), wording.Shorten(wording.List(added), 60))
	switch {
	case len(added) > 0 && len(removed) > 0:
		r.add("", Undecided, text)
	case len(added) > 0:
		r.add("", Narrowed, text)
	case len(removed) > 0:
		r.add("", Widened, text)
	}
}
