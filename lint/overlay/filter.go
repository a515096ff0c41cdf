package overlay

import (
	"math"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode"

	"github.com/theory/jsonpath/registry"
	"github.com/theory/jsonpath/spec"

	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
)

// filters holds what is worked out once for evaluating filters, such as [?@.name == 'id'].
type filters struct {
	// values are maps and lists in the library's form. If a node has one, so do all below it.
	values   map[Node]value
	costs    map[*spec.FilterSelector]cost
	patterns map[string]pattern
}

func newFilters() filters {
	return filters{values: map[Node]value{}, costs: map[*spec.FilterSelector]cost{}, patterns: map[string]pattern{}}
}

type value struct {
	data         any
	size, levels int
}

func (s *selector) passes(filter *spec.FilterSelector, n, root Node) bool {
	c, isKnown := s.costs[filter]
	if !isKnown {
		c = costOf(filter)
		s.costs[filter] = c
	}
	current, whole := s.valueOf(n), value{}
	if c.usesRoot {
		whole = s.valueOf(root)
	}
	return s.Spend(c.steps(current, whole)) && filter.Eval(current.data, whole.data)
}

func (s *selector) valueOf(n Node) value {
	kind, text := n.Content()
	switch kind {
	case document.Null:
		return value{nil, 1, 1}
	case document.Bool:
		return value{strings.EqualFold(text, "true"), 1, 1}
	case document.Number:
		canonical, _ := document.CanonicalNumber(text)
		if number, err := strconv.ParseFloat(canonical, 64); err == nil {
			return value{number, 1, 1}
		}
		fallthrough
	case document.String:
		return value{text, 1, 1}
	}
	v, isKnown := s.values[n]
	if !isKnown {
		v = s.containerOf(n, kind)
		s.values[n] = v
	}
	return v
}

func (s *selector) containerOf(n Node, kind document.Kind) value {
	s.Spend(stepsPerPlace * n.Len())
	v, items := value{size: 1, levels: 1}, make([]any, n.Len())
	for i := range items {
		_, entry := n.Entry(i)
		below := s.valueOf(entry)
		items[i], v.size, v.levels = below.data, v.size+below.size, max(v.levels, below.levels+1)
	}
	v.data = items
	if kind == document.Map {
		members := make(map[string]any, len(items))
		for i, item := range items {
			key, _ := n.Entry(i)
			members[key] = item
		}
		v.data = members
	}
	return v
}

// Changed must be called for each map or list whose entries change, and for all those above it.
func (s *selector) Changed(n Node) { delete(s.values, n) }

// cost gives an upper bound for the steps that the library takes to test one value with a filter.
type cost struct {
	// terms counts the segments and operators.
	terms int
	// searches is set if the filter may look at all that is below the value.
	searches bool
	usesRoot bool
	// Each of these multiplies the work: a .., a further selector in one bracket, and a search from the root.
	descents, unions, rootSearches int
}

var (
	quotedText = lazy.Regexp(`"(\\.|[^"\\])*"`)
	// singleStep is a name or an index, once the quoted text is gone.
	singleStep = lazy.Regexp(`\[-?\d*\]`)
	// comparesValues finds a comparison that may be one of two maps.
	comparesValues = lazy.Regexp(`[=<>] (@|\$|value)`)
	furtherChoice  = lazy.Regexp(`,[^ ]`) // the arguments of a function have a space between them
)

// costOf reads the library's normalized text of a filter, because it keeps parts of the syntax tree private.
func costOf(filter *spec.FilterSelector) cost {
	text := quotedText().ReplaceAllString(strings.TrimPrefix(filter.String(), "?"), "")
	c := cost{
		terms:    1 + strings.Count(text, "[") + strings.Count(text, " "),
		usesRoot: strings.Contains(text, "$"), descents: strings.Count(text, ".."),
		unions: len(furtherChoice().FindAllString(text, -1)),
	}
	text = singleStep().ReplaceAllString(text, "")
	c.searches = c.descents > 0 || strings.Contains(text, "[") || comparesValues().MatchString(text)
	c.rootSearches = strings.Count(text, "$[") + strings.Count(text, "$.")
	return c
}

// Most searches see only a small part of a value, so one step pays for this many of the values below it.
const valuesPerStep = 8

func (c cost) steps(current, root value) int {
	if !c.searches {
		return c.terms
	}
	power := func(base, exponent int) float64 { return math.Pow(float64(base), float64(exponent)) }
	seen := float64(current.size) * power(root.size, c.rootSearches) *
		power(max(current.levels, root.levels), c.descents) * power(2, c.unions)
	return c.terms * int(min(1+seen/valuesPerStep, maxSteps))
}

// functions replaces the library's match and search. Those compile their pattern for each value,
// and match anchors only the first and last alternatives of one, so that 'get|put' matches "getAll".
func (s *selector) functions() *registry.Registry {
	functions := registry.New()
	for name, around := range map[string][2]string{"match": {`\A(?:`, `)\z`}, "search": {}} {
		original := *functions.Get(name)
		*functions.Get(name) = *spec.Extension(name, spec.FuncLogical, original.Validate,
			func(arguments []spec.PathValue) spec.PathValue {
				text, isText := textOf(arguments[0])
				expression, isPattern := textOf(arguments[1])
				return spec.Logical(isText && isPattern && s.matches(around[0]+expression+around[1], text))
			})
	}
	return functions
}

func textOf(argument spec.PathValue) (text string, isText bool) {
	if v := spec.ValueFrom(argument); v != nil {
		text, isText = v.Value().(string)
	}
	return text, isText
}

// pattern has no regular expression if it is invalid. RFC 9535 then lets it match nothing.
type pattern struct {
	*regexp.Regexp
	size int
}

func (s *selector) matches(expression, text string) bool {
	p, isKnown := s.patterns[expression]
	if !isKnown && s.Spend(len(expression)) {
		p = compile(expression)
		s.patterns[expression] = p
		s.Spend(stepsPerPlace * p.size)
	}
	return p.Regexp != nil && s.Spend(p.size*len(text)/valuesPerStep) && p.MatchString(text)
}

func compile(expression string) (p pattern) {
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return p
	}
	excludeCarriageReturn(parsed)
	if program, err := syntax.Compile(parsed.Simplify()); err == nil {
		p.size = len(program.Inst)
		p.Regexp, _ = regexp.Compile(parsed.String())
	}
	return p
}

// excludeCarriageReturn gives each dot the meaning that it has in RFC 9485.
func excludeCarriageReturn(expression *syntax.Regexp) {
	if expression.Op == syntax.OpAnyCharNotNL {
		expression.Op, expression.Rune = syntax.OpCharClass, []rune{0, '\n' - 1, '\n' + 1, '\r' - 1, '\r' + 1, unicode.MaxRune}
	}
	for _, part := range expression.Sub {
		excludeCarriageReturn(part)
	}
}
