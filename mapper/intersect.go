package mapper

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xmcplint/mapper/document"
)

// A value must match every member of an allOf, so merging them keeps the narrowest of each limit.

// narrow adds the keywords of a later member. Of two descriptions, formats, patterns or defaults, the later wins.
func (m *merger) narrow(later *Schema) {
	s := m.Schema
	s.Description, s.Default = cmp.Or(later.Description, s.Description), cmp.Or(later.Default, s.Default)
	s.Format, s.Pattern = cmp.Or(later.Format, s.Format), cmp.Or(later.Pattern, s.Pattern)
	s.Nullable, s.UniqueItems = s.Nullable || later.Nullable, s.UniqueItems || later.UniqueItems
	s.HasBooleanBound = s.HasBooleanBound || later.HasBooleanBound
	s.Required = append(s.Required, later.Required...)
	s.Types, s.Enum = commonTypes(s.Types, later.Types), m.commonValues(s.Enum, later.Enum)
	for _, bound := range later.Bounds {
		i := slices.IndexFunc(s.Bounds, func(b Bound) bool { return b.Keyword == bound.Keyword })
		if i < 0 {
			s.Bounds = append(s.Bounds, bound)
		} else if bound.isNarrowerThan(s.Bounds[i]) {
			s.Bounds[i] = bound
		}
	}
}

// commonTypes returns the later types if the two lists contradict each other.
func commonTypes(earlier, later []string) []string {
	if len(later) == 0 {
		return earlier
	}
	var common []string
	for _, name := range later {
		switch {
		case slices.Contains(earlier, name), name == "integer" && slices.Contains(earlier, "number"):
			common = append(common, name)
		case name == "number" && slices.Contains(earlier, "integer"):
			common = append(common, "integer")
		}
	}
	if len(common) == 0 {
		return later
	}
	return distinct(common)
}

// Larger enum values are compared by where they are written, since their aliases may expand to gigabytes.
const maxComparedValueBytes = 1 << 16

// commonValues returns an empty list, and not nil, for two enums with nothing in common.
func (b *builder) commonValues(earlier, later []*document.Node) []*document.Node {
	if earlier == nil || later == nil {
		return append(earlier, later...)
	}
	// NSwag reads YAML's scalars as text, so 1 and "1" are one value.
	keyOf := func(value *document.Node) string {
		switch {
		case value.Is(document.String):
			return value.Text
		case b.sizes.Of(value).Bytes > maxComparedValueBytes:
			return "@" + strconv.Itoa(value.Offset())
		}
		return value.JSON()
	}
	allowed := make(map[string]bool, len(later))
	for _, value := range later {
		allowed[keyOf(value)] = true
	}
	return slices.DeleteFunc(earlier, func(value *document.Node) bool { return !allowed[keyOf(value)] })
}

func (b Bound) isNarrowerThan(other Bound) bool {
	own, _ := strconv.ParseFloat(b.Value, 64)
	others, _ := strconv.ParseFloat(other.Value, 64)
	if strings.HasPrefix(b.Keyword, "max") || b.Keyword == "exclusiveMaximum" {
		return own < others
	}
	return own > others
}

// Recursive schemas can combine in exponentially many ways. Past this many, a property's last declaration wins.
const maxIntersections = 10_000

// intersection returns the schema of a property, or of items, that several members of an allOf declare.
func (b *builder) intersection(declarations []*document.Node) (*Schema, link) {
	var targets []link
	var offsets []int
	for _, declaration := range declarations {
		end := b.follow(declaration)
		if end.reason != nil || !end.node.Is(document.Map) {
			return b.schemaAt(declaration)
		}
		if !slices.Contains(offsets, end.node.Offset()) {
			targets, offsets = append(targets, end), append(offsets, end.node.Offset())
		}
	}
	var way link
	for _, target := range targets {
		way.ref = cmp.Or(way.ref, target.ref)
	}
	key := fmt.Sprint(offsets)
	if known := b.intersections[key]; known != nil {
		return known, way
	}
	if len(targets) == 1 || len(b.intersections) >= maxIntersections {
		return b.schemaAt(declarations[len(declarations)-1])
	}
	m := b.newMerger(targets[len(targets)-1].node)
	b.intersections[key] = m.Schema
	for _, target := range targets {
		m.mergeMember(target, nil)
	}
	return m.complete(), way
}
