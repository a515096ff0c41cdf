package accept

import (
	"iter"
	"slices"
)

// Schema is a JSON Schema as it is written, with its references resolved. Schemas are shared and
// may form cycles. They are never changed after they are read.
type Schema struct {
	// name is the last segment of a $ref that leads here, if there is one.
	name string
	// isParameter is set if the description, if any, is that of a parameter.
	isParameter bool
	// isSelected is set on the result of [Comparer.selected], whose discriminator has done its work.
	isSelected bool

	types typeSet
	// nullable lets null pass, whatever the other keywords say.
	nullable bool
	// isFalse is the schema false, which refuses everything.
	isFalse     bool
	uniqueItems bool
	// enum is sorted. It is nil if the keyword is absent. constant holds one value at most.
	enum, constant  []value
	limits          []limit
	pattern, format string

	properties []property
	required   []string
	additional *Schema

	prefixItems []*Schema
	items       *Schema

	// ref is the target of a $ref that has other keywords beside it.
	ref                 *Schema
	allOf, anyOf, oneOf []*Schema
	discriminator       *discriminator

	// extras are sorted by keyword and key, and notes by keyword.
	extras []extra
	notes  []note
}

var (
	anything = &Schema{}
	nothing  = &Schema{isFalse: true}
)

type property struct {
	name   string
	schema *Schema
}

// limit is a numeric keyword, such as maxLength, with its value as a JSON number.
type limit struct{ keyword, number string }

// note is a keyword that refuses no value, such as description, with its value as JSON.
type note struct{ keyword, json string }

// extra is a keyword for which we can only tell whether it is unchanged, such as not.
// A keyword that holds a map, such as dependentRequired, has one extra for each key.
type extra struct {
	keyword, key string
	// One of these two holds the value.
	json   string
	schema *Schema
}

func (s *Schema) hasLimit(keyword string) bool {
	return slices.ContainsFunc(s.limits, func(l limit) bool { return l.keyword == keyword })
}

func (s *Schema) extra(keyword string) *extra {
	for i := range s.extras {
		if s.extras[i].keyword == keyword {
			return &s.extras[i]
		}
	}
	return nil
}

// members yields the schemas that apply to the same value as s does.
func (s *Schema) members() iter.Seq[*Schema] {
	return func(yield func(*Schema) bool) {
		if s.ref != nil && !yield(s.ref) {
			return
		}
		for _, list := range [...][]*Schema{s.allOf, s.anyOf, s.oneOf} {
			for _, member := range list {
				if !yield(member) {
					return
				}
			}
		}
	}
}

// appendChildren appends every schema directly inside s, in a fixed order.
func (s *Schema) appendChildren(children []*Schema) []*Schema {
	children = append(slices.AppendSeq(children, s.members()), s.prefixItems...)
	for _, p := range s.properties {
		children = append(children, p.schema)
	}
	for _, child := range [...]*Schema{s.additional, s.items} {
		if child != nil {
			children = append(children, child)
		}
	}
	for _, e := range s.extras {
		if e.schema != nil {
			children = append(children, e.schema)
		}
	}
	if s.discriminator != nil {
		for _, one := range s.discriminator.selections {
			children = append(children, one.schema)
		}
	}
	return children
}

func (s *Schema) hasMembers() bool {
	return s.ref != nil || len(s.allOf)+len(s.anyOf)+len(s.oneOf) > 0
}

// acceptsAll reports whether s has no keyword that could refuse a value.
func (s *Schema) acceptsAll() bool {
	plain := *s
	plain.nullable = false
	return sameAssertions(&plain, anything)
}
