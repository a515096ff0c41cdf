// Package schema reads a JSON Schema as its author means it. It is the one place that knows which
// keywords exist (keywords.go), how OpenAPI's versions differ (dialect.go), where a $ref leads
// (references.go), what means null (null.go), and what several schemas allow together (intersect.go).
//
// [Reader.Schema] returns a graph, in which each keyword keeps the nodes that it is written as.
// Package mapper projects schemas to a tool's input, package accept compares them, and repairs rewrite them.
package schema

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"xmcplint/mapper/document"
)

// Schema is one schema with all its keywords. Schemas are shared and may form cycles, so treat them as read-only.
type Schema struct {
	// Node is where it is written. It is nil for a schema that was made from others.
	Node *document.Node
	// Name is the last segment of a $ref that leads here, if there is one.
	Name string
	Entries
	// Values are those that its enum and const allow, sorted. It is nil if it has neither.
	Values []Value
	// Types is empty if it has no type, or one that JSON Schema doesn't have.
	Types   Types
	Dialect Dialect
	// Nullable lets null pass, whatever the other keywords say.
	Nullable bool
	// HasBooleanBound is OpenAPI 3.0's exclusiveMinimum: true, or its twin. The entries have the numeric form.
	HasBooleanBound bool
}

// The schemas true and false.
var (
	Anything = &Schema{}
	Nothing  = &Schema{Values: []Value{}}
)

// Entry is a keyword with its value. A keyword that holds several schemas or names has an entry for each.
type Entry struct {
	Keyword *Keyword
	// Member is where it is written. Under a keyword that holds a map, it is the member of that map.
	// Under one that holds a list of schemas or names, its Value is the item.
	document.Member
	// Name is the key in such a map, or the name in such a list.
	Name string
	// Text is the value in the one spelling that equal values share: as JSON, unless the keyword holds text.
	Text string
	// Schema is set if the value is a schema, or refers to one.
	Schema *Schema
}

// Entries are sorted in the order of the keyword table.
type Entries []Entry

// New returns a schema with these entries, which may be in any order.
func New(entries ...Entry) *Schema {
	Entries(entries).Sort()
	return &Schema{Entries: entries}
}

// Sort restores the order after entries were added.
func (es Entries) Sort() {
	slices.SortStableFunc(es, func(a, b Entry) int { return cmp.Compare(a.Keyword.order, b.Keyword.order) })
}

// All returns the entries of a keyword.
func (es Entries) All(k *Keyword) Entries {
	rest := es[es.countBefore(k.order):]
	end := rest.countBefore(k.order + 1)
	return rest[:end:end]
}

func (es Entries) countBefore(order int) int {
	const few = 8 // most schemas have no more, and for those a search costs more than it saves
	if len(es) > few {
		return sort.Search(len(es), func(i int) bool { return es[i].Keyword.order >= order })
	}
	for i := range es {
		if es[i].Keyword.order >= order {
			return i
		}
	}
	return len(es)
}

// Get returns the first entry of a keyword, or the zero Entry.
func (es Entries) Get(k *Keyword) Entry {
	if i := es.countBefore(k.order); i < len(es) && es[i].Keyword == k {
		return es[i]
	}
	return Entry{}
}

// Has reports whether a keyword has an entry.
func (es Entries) Has(k *Keyword) bool {
	i := es.countBefore(k.order)
	return i < len(es) && es[i].Keyword == k
}

// Names returns the names under a keyword such as properties or required.
func (es Entries) Names(k *Keyword) []string {
	var names []string
	for _, e := range es.All(k) {
		names = append(names, e.Name)
	}
	return names
}

// With returns a copy in which e replaces the entries of its keyword.
func (es Entries) With(e Entry) Entries {
	start, end := es.countBefore(e.Keyword.order), es.countBefore(e.Keyword.order+1)
	return slices.Concat(es[:start], Entries{e}, es[end:])
}

// Where yields the entries whose keywords pass a test.
func (es Entries) Where(test func(*Keyword) bool) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for i := range es {
			if test(es[i].Keyword) && !yield(es[i]) {
				return
			}
		}
	}
}

// Children yields every schema directly inside s, under any keyword, in a fixed order.
func (s *Schema) Children() iter.Seq[*Schema] {
	return func(yield func(*Schema) bool) {
		for i := range s.Entries {
			if child := s.Entries[i].Schema; child != nil && !yield(child) {
				return
			}
		}
	}
}

// Members returns the entries of allOf, anyOf, oneOf and $ref, whose schemas apply to the same value as s does.
func (s *Schema) Members() Entries {
	return s.Entries[s.countBefore(AllOf.order):s.countBefore(Ref.order+1)]
}

// Compositions returns the members of each of allOf, anyOf, oneOf and $ref, in the order in which those are written.
func (s *Schema) Compositions() []Entries {
	var lists []Entries
	for rest := s.Members(); len(rest) > 0; {
		list := rest.All(rest[0].Keyword)
		lists, rest = append(lists, list), rest[len(list):]
	}
	slices.SortFunc(lists, func(a, b Entries) int { return a[0].Key.Offset() - b[0].Key.Offset() })
	return lists
}

// IsFalse reports whether s is the schema false, or a copy of it.
func (s *Schema) IsFalse() bool { return s.Values != nil && len(s.Values) == 0 && !s.Has(Enum) }

// AcceptsAll reports whether s has no keyword that could refuse a value.
func (s *Schema) AcceptsAll() bool {
	return s.Types == 0 && s.Values == nil &&
		!slices.ContainsFunc(s.Entries, func(e Entry) bool { return e.Keyword.CanRefuse() })
}
