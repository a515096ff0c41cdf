package overlay

import (
	"errors"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"

	"xmcplint/mapper/document"
)

// The library parses queries and evaluates filters. The steps from one value to the next are taken here,
// because the library works on Go maps, which have no order, and can't be stopped once it has started.

// Node is a value of the document that an overlay is applied to. Each must be in only one place, if it has entries.
type Node interface {
	// Content returns the kind, and a scalar's text.
	Content() (document.Kind, string)
	// Len counts the members of a map, or the items of a list.
	Len() int
	// Entry returns one of them. A list's items have no key.
	Entry(index int) (key string, value Node)
}

// Place is a node, and where it is.
type Place struct {
	Node Node
	// Parent is nil for the root. Index is that of the parent's entry.
	Parent *Place
	Index  int
}

// Selection is what a query selects. Each place is in it once.
type Selection struct {
	Places []*Place
	// If there are none, Missing is the key that was not found and Searched a place that lacks it, where that is known.
	// Next is the key that the query names after that, if it does.
	Missing, Next string
	Searched      *Place
}

// ErrTooCostly is returned once an overlay has used up its steps.
var ErrTooCostly = errors.New("the overlay takes too much work to apply")

// A step is about one look at one value. This many take a few seconds at most.
const maxSteps = 40_000_000

// Comparing this many keys with a name counts as one step.
const keysPerStep = 8

type selector struct {
	parser *jsonpath.Parser
	filters
	steps int
}

func newSelector() *selector {
	s := &selector{filters: newFilters()}
	s.parser = jsonpath.NewParser(jsonpath.WithRegistry(s.functions()))
	return s
}

// Spend counts steps, and reports whether the work may go on.
func (s *selector) Spend(steps int) bool {
	s.steps = min(s.steps+min(steps, maxSteps+1), maxSteps+1)
	return s.steps <= maxSteps
}

// Select evaluates a query of this overlay. Its only error is [ErrTooCostly].
func (s *selector) Select(query *Query, root Node) (Selection, error) {
	places := []*Place{{Node: root}}
	for i, segment := range query.segments {
		from := places
		if key := comparedKey(segment); key != "" && len(from) == 1 {
			from = s.parentsOfMapsWith(key, from[0])
		} else if segment.IsDescendant() {
			from = s.withDescendants(from)
		}
		places = nil
		for _, parent := range from {
			places = s.appendSelected(places, parent, segment.Selectors(), root)
		}
		if !s.Spend(0) {
			return Selection{}, ErrTooCostly
		}
		if len(places) == 0 {
			if name := query.nameAt(i); name != "" {
				return Selection{Missing: name, Next: query.nameAt(i + 1), Searched: from[0]}, nil
			}
			break
		}
	}
	return Selection{Places: places}, nil
}

func (p *Place) child(index int) *Place {
	_, value := p.Node.Entry(index)
	return &Place{value, p, index}
}

// Keeping a place takes longer than looking at a value.
const stepsPerPlace = 4

// withDescendants returns the maps and lists at and below some places, each once.
func (s *selector) withDescendants(places []*Place) []*Place {
	var all []*Place
	seen := map[Node]bool{}
	var add func(*Place)
	add = func(p *Place) {
		if seen[p.Node] || !s.Spend(stepsPerPlace+p.Node.Len()) {
			return
		}
		seen[p.Node], all = true, append(all, p)
		for i := range p.Node.Len() {
			if _, value := p.Node.Entry(i); value.Len() > 0 {
				add(p.child(i))
			}
		}
	}
	for _, p := range places {
		add(p)
	}
	return all
}

func (s *selector) appendSelected(places []*Place, parent *Place, selectors []spec.Selector, root Node) []*Place {
	var taken map[int]bool
	if len(selectors) > 1 {
		taken = map[int]bool{}
	}
	for _, selector := range selectors {
		if !s.Spend(1) {
			break
		}
		for _, index := range s.indexes(selector, parent.Node, root) {
			if s.Spend(stepsPerPlace) && !taken[index] {
				places = append(places, parent.child(index))
			}
			if taken != nil {
				taken[index] = true
			}
		}
	}
	return places
}

// indexes returns those of the entries of n that one selector selects.
func (s *selector) indexes(selector spec.Selector, n, root Node) (selected []int) {
	kind, _ := n.Content()
	switch selector := selector.(type) {
	case spec.Name:
		s.Spend(n.Len() / keysPerStep)
		for i := n.Len() - 1; i >= 0 && kind == document.Map; i-- { // of equal keys, the last counts
			if key, _ := n.Entry(i); key == string(selector) {
				return []int{i}
			}
		}
	case *spec.FilterSelector:
		for i := range n.Len() {
			if _, value := n.Entry(i); s.passes(selector, value, root) {
				selected = append(selected, i)
			}
		}
	default: // a wildcard, an index or a slice, which the library can apply to a list of the indexes
		if _, isWildcard := selector.(spec.WildcardSelector); !isWildcard && kind != document.List || !s.Spend(n.Len()) {
			return nil
		}
		all := make([]any, n.Len())
		for i := range all {
			all[i] = i
		}
		for _, index := range selector.Select(all, nil) {
			selected = append(selected, index.(int))
		}
	}
	return selected
}
