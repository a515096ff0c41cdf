package accept

import (
	"math/big"
	"regexp"
	"slices"
	"unicode/utf8"

	"xmcplint/mapper/schema"
)

// evaluation validates one string, number, boolean or null. Some questions have no answer here, such
// as whether the value has a format. The evaluation is repeated with every combination of answers.
type evaluation struct {
	*Comparer
	value     schema.Value
	questions []question
	// answers has one bit for each question.
	answers uint
	results map[*Schema]bool
}

type question struct{ keyword, text string }

const maxQuestions = 6

type certainty uint8

const (
	never certainty = iota
	sometimes
	always
)

// howOften returns for which of the combinations of answers a statement is true.
func (c *Comparer) howOften(v schema.Value, statement func(*evaluation) bool) certainty {
	e := evaluation{Comparer: c, value: v}
	var wasTrue, wasFalse bool
	for ; e.answers < 1<<len(e.questions); e.answers++ {
		clear(e.results)
		isTrue := statement(&e)
		wasTrue, wasFalse = wasTrue || isTrue, wasFalse || !isTrue
		if wasTrue && wasFalse || len(e.questions) > maxQuestions {
			return sometimes
		}
	}
	if wasTrue {
		return always
	}
	return never
}

func (c *Comparer) mayAccept(s *Schema, v schema.Value) bool {
	return c.howOften(v, func(e *evaluation) bool { return e.accepts(s) }) != never
}

// loses returns whether from accepts a value that to refuses.
func (c *Comparer) loses(from, to *Schema, v schema.Value) certainty {
	return c.howOften(v, func(e *evaluation) bool { return e.accepts(from) && !e.accepts(to) })
}

func (e *evaluation) ask(keyword, text string) bool {
	i := slices.Index(e.questions, question{keyword, text})
	if i < 0 {
		i, e.questions = len(e.questions), append(e.questions, question{keyword, text})
	}
	return e.answers&(1<<i) != 0
}

func (e *evaluation) accepts(s *Schema) bool {
	if s.Nullable && e.value == schema.NullValue {
		return true
	}
	if !e.passesOwnKeywords(s) {
		return false
	}
	if !slices.ContainsFunc(s.Entries, func(e schema.Entry) bool { return e.Schema != nil || isCondition(e.Keyword) }) {
		return true
	}
	result, known := e.results[s]
	if known {
		return result
	}
	if e.results == nil {
		e.results = map[*Schema]bool{}
	}
	e.results[s] = true // for a schema that includes itself
	result = e.passesMembers(s) && e.passesConditions(s)
	e.results[s] = result
	return result
}

func (e *evaluation) passesOwnKeywords(s *Schema) bool {
	v := e.value
	if !s.Types.Allowed().Has(v.Type) || s.Values != nil && !schema.Contains(s.Values, v) {
		return false
	}
	parts := schema.Parts{s}
	switch v.Type {
	case schema.String:
		text, pattern := v.Text(), s.Get(schema.Pattern).Text
		length := big.NewRat(int64(utf8.RuneCountInString(text)), 1)
		return rangeOf(parts, schema.String).holds(length) && (pattern == "" || e.matches(pattern, text)) && e.hasFormat(s)
	case schema.Number:
		number := schema.Rational(v.JSON)
		return rangeOf(parts, schema.Number).holds(number) && e.hasFormat(s)
	default:
		return true
	}
}

func (e *evaluation) matches(pattern, text string) bool {
	compiled := e.compile(pattern)
	if compiled == nil {
		return e.ask("pattern", pattern)
	}
	return compiled.MatchString(text)
}

// compile returns nil for a pattern that Go can't run, such as one with a lookahead.
func (c *Comparer) compile(pattern string) *regexp.Regexp {
	compiled, known := c.patterns[pattern]
	if !known {
		compiled, _ = regexp.Compile(pattern)
		c.patterns[pattern] = compiled
	}
	return compiled
}

func (e *evaluation) hasFormat(s *Schema) bool {
	switch format := formatFor(s, e.value.Type); {
	case !isChecked(format):
		return true
	case e.value.Type == schema.Number:
		return rangeOfFormat(format).holds(schema.Rational(e.value.JSON))
	default:
		return e.ask("format", format)
	}
}

func (e *evaluation) passesMembers(s *Schema) bool {
	if slices.ContainsFunc(e.mustAlsoMatch(s), func(member *Schema) bool { return !e.accepts(member) }) {
		return false
	}
	if anyOf := s.All(schema.AnyOf); len(anyOf) > 0 &&
		!slices.ContainsFunc(anyOf, func(branch schema.Entry) bool { return e.accepts(branch.Schema) }) {
		return false
	}
	matching := 0
	for _, branch := range s.All(schema.OneOf) {
		if e.accepts(branch.Schema) {
			matching++
		}
	}
	return !s.Has(schema.OneOf) || matching == 1 || matching > 1 && s.Has(schema.Discriminator)
}

func (e *evaluation) passesConditions(s *Schema) bool {
	for x := range s.Where(isCondition) {
		passes := true
		switch k := x.Keyword; {
		case k == schema.Not:
			passes = !e.accepts(x.Schema)
		case k == schema.If:
			consequence := schema.Else
			if e.accepts(x.Schema) {
				consequence = schema.Then
			}
			passes = e.accepts(orAnything(s.Get(consequence).Schema))
		case k.For == 0 && k.PartOf == "":
			passes = e.ask(k.Name, x.Text)
		}
		if !passes {
			return false
		}
	}
	return true
}
