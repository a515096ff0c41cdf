package accept

import (
	"slices"
	"strings"

	"xmcplint/mapper/wording"
)

// compareNotes reports the keywords that refuse no value, but can change what an agent sends.
func compareNotes(r *result, old, current *shape) {
	was, is := old.notes(), current.notes()
	if slices.Equal(was, is) {
		return
	}
	// A format or a discriminator that refuses a value has been reported in more detail.
	hasDetails := r.effects.has(breaks | widens)
	for _, keyword := range slices.Concat(noteKeywords, verbatimNotes, []string{"format", "discriminator"}) {
		before, after := valuesOfNote(was, keyword), valuesOfNote(is, keyword)
		switch {
		case before == after, hasDetails && (keyword == "format" || keyword == "discriminator"):
		case strings.HasPrefix(keyword, "content") && before != "" && after != "":
			r.add("", Undecided, changeText("the "+keyword+" ", wording.Shorten(before, 60), wording.Shorten(after, 60)))
		case keyword == "default" || keyword == "format":
			r.add("", Reworded, changeText("the "+keyword+" ", wording.Shorten(before, 60), wording.Shorten(after, 60)))
		case after == "true":
			r.add("", Reworded, "is now "+keyword)
		case before == "true":
			r.add("", Reworded, "is no longer "+keyword)
		case after == "":
			r.add("", Reworded, "no longer has its "+keyword)
		case keyword == "examples":
			r.add("", Reworded, "has new examples")
		default:
			r.add("", Reworded, "has a new "+keyword)
		}
	}
}

// compareIdleLimits reports a change to a keyword for another type, such as maxItems on a string.
// It refuses nothing, but its author thinks that it does.
func compareIdleLimits(r *result, old, current *shape) {
	was, is := old.idleLimits(), current.idleLimits()
	changed := slices.Concat(without(is, was), without(was, is))
	if len(changed) > 0 && !r.effects.has(breaks|widens) {
		r.add("", Reworded, "has a change in "+changed[0].keyword+", which has no effect on "+current.typeName())
	}
}

func (s *shape) idleLimits() []limit {
	var idle []limit
	for _, part := range s.parts {
		for _, l := range part.limits {
			if !s.types().has(limitedType(l.keyword)) {
				idle = append(idle, l)
			}
		}
	}
	return idle
}

func (s *shape) notes() []note {
	var notes []note
	for _, part := range s.parts {
		notes = append(notes, part.notes...)
		if part.format != "" {
			notes = append(notes, note{"format", part.format})
		}
	}
	return notes
}

func valuesOfNote(notes []note, keyword string) string {
	var values []string
	for _, n := range notes {
		if n.keyword == keyword {
			values = append(values, n.json)
		}
	}
	slices.Sort(values)
	return strings.Join(slices.Compact(values), " and ")
}

// changeText describes a keyword that is added, removed or changed. An empty value means that it is absent.
func changeText(label, was, is string) string {
	switch {
	case was == "":
		return "now has " + label + is
	case is == "":
		return "no longer has " + label + was
	}
	return "now has " + label + is + ", not " + was
}
