package accept

import (
	"math/big"
	"regexp"
	"slices"
	"unicode/utf8"
)

// evaluation validates one string, number, boolean or null. Some questions have no answer here, such
// as whether the value has a format. The evaluation is repeated with every combination of answers.
type evaluation struct {
	*Comparer
	value     value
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
func (c *Comparer) howOften(v value, statement func(*evaluation) bool) certainty {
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

func (c *Comparer) mayAccept(s *Schema, v value) bool {
	return c.howOften(v, func(e *evaluation) bool { return e.accepts(s) }) != never
}

// loses returns whether from accepts a value that to refuses.
func (c *Comparer) loses(from, to *Schema, v value) certainty {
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
	if s.nullable && e.value == null {
		return true
	}
	if !e.passesOwnKeywords(s) {
		return false
	}
	if !s.hasMembers() && len(s.extras) == 0 {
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
	result = e.passesMembers(s) && e.passesExtras(s)
	e.results[s] = result
	return result
}

func (e *evaluation) passesOwnKeywords(s *Schema) bool {
	v := e.value
	if s.isFalse || !s.types.allowed().has(v.of) || s.enum != nil && !holds(s.enum, v) ||
		s.constant != nil && !holds(s.constant, v) {
		return false
	}
	parts := []*Schema{s}
	switch v.of {
	case stringType:
		text := v.text()
		length := big.NewRat(int64(utf8.RuneCountInString(text)), 1)
		return rangeOf(parts, stringType).holds(length) && (s.pattern == "" || e.matches(s.pattern, text)) && e.hasFormat(s)
	case numberType:
		number := rational(v.json)
		return rangeOf(parts, numberType).holds(number) && e.hasFormat(s)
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
	switch format := s.formatFor(e.value.of); {
	case format == "int32" && e.value.of == numberType:
		return int32Range().holds(rational(e.value.json))
	case slices.Contains(checkedFormats, format):
		return e.ask("format", format)
	}
	return true
}

func (e *evaluation) passesMembers(s *Schema) bool {
	refuses := func(member *Schema) bool { return !e.accepts(member) }
	if s.ref != nil && refuses(s.ref) || slices.ContainsFunc(s.allOf, refuses) {
		return false
	}
	if len(s.anyOf) > 0 && !slices.ContainsFunc(s.anyOf, e.accepts) {
		return false
	}
	matching := 0
	for _, branch := range s.oneOf {
		if e.accepts(branch) {
			matching++
		}
	}
	return len(s.oneOf) == 0 || matching == 1 || matching > 1 && s.discriminator != nil
}

func (e *evaluation) passesExtras(s *Schema) bool {
	for _, x := range s.extras {
		passes := true
		switch x.keyword {
		case "not":
			passes = !e.accepts(x.schema)
		case "if":
			consequence := s.extra("else")
			if e.accepts(x.schema) {
				consequence = s.extra("then")
			}
			passes = consequence == nil || e.accepts(consequence.schema)
		case "type", "$ref", "$dynamicRef", "$recursiveRef":
			passes = e.ask(x.keyword, x.json)
		}
		if !passes {
			return false
		}
	}
	return true
}
