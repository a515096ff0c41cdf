package accept

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// compareNotes reports the keywords that refuse no value, but can change what an agent sends.
func compareNotes(r *result, old, current *shape) {
	was, is := old.entries(isNote), current.entries(isNote)
	if slices.EqualFunc(was, is, sameEntry) {
		return
	}
	// A format or a discriminator that refuses a value has been reported in more detail.
	hasDetails := r.effects.has(breaks | widens)
	all := slices.Concat(was, is)
	all.Sort()
	for _, e := range slices.CompactFunc(all, func(a, b schema.Entry) bool { return a.Keyword == b.Keyword }) {
		k := e.Keyword
		before, after := old.textOf(k), current.textOf(k)
		change := changeText("the "+k.Name+" ", wording.Shorten(before, 60), wording.Shorten(after, 60))
		switch {
		case before == after, hasDetails && k.CanRefuse():
		case (k == schema.ContentEncoding || k == schema.ContentMediaType) && before != "" && after != "":
			r.add("", Undecided, change)
		case k == schema.Default || k == schema.Format:
			r.add("", Reworded, change)
		case k.Holds == schema.Flag && after != "":
			r.add("", Reworded, "is now "+k.Name)
		case k.Holds == schema.Flag:
			r.add("", Reworded, "is no longer "+k.Name)
		case after == "":
			r.add("", Reworded, "no longer has its "+k.Name)
		case k == schema.Examples:
			r.add("", Reworded, "has new examples")
		case k == schema.Description:
			before, after = wording.QuoteDifference(unquoted(before), unquoted(after))
			r.add("", Reworded, "now has the description "+after+", and had "+before)
		default:
			r.add("", Reworded, "has a new "+k.Name)
		}
	}
}

func unquoted(text string) string {
	if plain, err := jsontext.AppendUnquote(nil, text); err == nil {
		return string(plain)
	}
	return text
}

func isNote(k *schema.Keyword) bool {
	return k.IsAnnotation() || k == schema.Format || k == schema.Discriminator
}

// compareIdleLimits reports a change to a keyword for another type, such as maxItems on a string.
// It refuses nothing, but its author thinks that it does.
func compareIdleLimits(r *result, old, current *shape) {
	was, is := old.idleLimits(), current.idleLimits()
	changed := slices.Concat(without(is, was), without(was, is))
	if len(changed) > 0 && !r.effects.has(breaks|widens) {
		r.add("", Reworded, "has a change in "+changed[0].keyword.Name+", which has no effect on "+current.typeName())
	}
}

type limit struct {
	keyword *schema.Keyword
	number  string
}

func (s *shape) idleLimits() []limit {
	var idle []limit
	for _, e := range s.entries((*schema.Keyword).IsLimit) {
		if !s.types().Has(e.Keyword.For) {
			idle = append(idle, limit{e.Keyword, e.Text})
		}
	}
	return idle
}

// entries returns those of all parts whose keywords pass a test. They are not sorted.
func (s *shape) entries(test func(*schema.Keyword) bool) schema.Entries {
	var entries schema.Entries
	for _, part := range s.parts {
		entries = slices.AppendSeq(entries, part.Where(test))
	}
	return entries
}

func (s *shape) textOf(k *schema.Keyword) string {
	return strings.Join(distinctTexts(s.parts, func(part *Schema) string { return part.Get(k).Text }), " and ")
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
