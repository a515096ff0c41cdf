package schema

import (
	"math/big"
	"slices"

	"xmcplint/mapper/document"
)

// Parts are schemas that a value must match together, such as a schema and the members of its allOf.
// Their methods look only at the parts' own keywords, and not at the members that a part has.
type Parts []*Schema

// Use is an entry of one of the parts.
type Use struct {
	*Entry
	// Part is the index of that part.
	Part int
}

// Uses returns the entries of a keyword in all parts.
func (parts Parts) Uses(k *Keyword) []Use {
	var uses []Use
	for i, part := range parts {
		entries := part.All(k)
		uses = slices.Grow(uses, len(entries))
		for j := range entries {
			uses = append(uses, Use{&entries[j], i})
		}
	}
	return uses
}

// Has reports whether any part has a keyword.
func (parts Parts) Has(k *Keyword) bool {
	return slices.ContainsFunc(parts, func(s *Schema) bool { return s.Has(k) })
}

// Properties returns the declarations of each property, in the order of the first ones.
func (parts Parts) Properties() [][]Use {
	uses := parts.Uses(Properties)
	properties := make([][]Use, 0, len(uses))
	var positions map[string]int
	if len(uses) > 0 && uses[0].Part != uses[len(uses)-1].Part {
		positions = make(map[string]int, len(uses))
	}
	for i, use := range uses {
		if position, isRepeated := positions[use.Name]; isRepeated {
			properties[position] = append(properties[position], use)
			continue
		}
		if positions != nil {
			positions[use.Name] = len(properties)
		}
		properties = append(properties, uses[i:i+1:i+1])
	}
	return properties
}

// Types returns the types that all parts allow. It is empty if they contradict each other.
func (parts Parts) Types() Types {
	types := AnyType
	for _, part := range parts {
		if types != 0 {
			types = types.Intersect(part.Types)
		}
	}
	return types
}

// EvidentTypes returns the types that parts are written for although they name none. JSON Schema lets a
// string pass a schema with only properties, but its author and code generators mean an object.
func (parts Parts) EvidentTypes() Types {
	var types Types
	for _, k := range [...]*Keyword{Properties, AdditionalProperties, PrefixItems, Items} {
		if parts.Has(k) {
			types |= k.For
		}
	}
	return types
}

// Values returns the values that every enum and const has. It is nil if no part has either.
func (parts Parts) Values() []Value {
	var values []Value
	for _, part := range parts {
		switch {
		case part.Values == nil:
		case values == nil:
			values = slices.Clone(part.Values)
		default:
			values = slices.DeleteFunc(values, func(v Value) bool { return !Contains(part.Values, v) })
		}
	}
	return values
}

// CommonValues is [Parts.Values] for lists as they are written. Their scalars are compared as one of these types.
// The result has the nodes and the order of the first list.
func (r *Reader) CommonValues(types Types, lists ...[]*document.Node) []*document.Node {
	common := slices.Clone(lists[0])
	for _, list := range lists[1:] {
		allowed := make(map[Value]bool, len(list))
		for _, n := range list {
			allowed[r.Instance(n, types)] = true
		}
		common = slices.DeleteFunc(common, func(n *document.Node) bool { return !allowed[r.Instance(n, types)] })
	}
	return common
}

// Bound returns the strictest lower (ToGreatest) or upper (ToLeast) bound for one type of value, or the zero Entry.
func (parts Parts) Bound(t Types, side Narrowing) Entry {
	var strictest Entry
	for _, part := range parts {
		for e := range part.Where(func(k *Keyword) bool { return k.For == t && k.Narrows == side }) {
			strictest, _ = Narrow(strictest, e)
		}
	}
	return strictest
}

// Narrow returns the one entry that says what two entries of a keyword say together. The earlier may be the
// zero Entry. Two bounds on the same side may differ in being exclusive. If no single entry says
// it, as for two patterns, it returns the later one and false.
func Narrow(earlier, later Entry) (narrowest Entry, isExact bool) {
	if earlier.Keyword == nil {
		return later, true
	}
	switch k := later.Keyword; k.Narrows {
	case ToGreatest, ToLeast:
		order := Rational(later.Text).Cmp(Rational(earlier.Text))
		if k.Narrows == ToLeast {
			order = -order
		}
		if order > 0 || order == 0 && k.IsExclusive() && !earlier.Keyword.IsExclusive() {
			return later, true
		}
		return earlier, true
	case ToCommonMultiple:
		multiple := CommonMultiple(Rational(earlier.Text), Rational(later.Text))
		if !multiple.Num().IsInt64() { // with many members, it would grow without limit
			return later, false
		}
		if multiple.Cmp(Rational(later.Text)) != 0 {
			digits, _ := multiple.FloatPrec()
			later.Text = multiple.FloatString(digits)
			later.Value = &document.Node{Kind: document.Number, Text: later.Text}
		}
		return later, true
	default:
		return later, later.Text != "" && later.Text == earlier.Text
	}
}

// CommonMultiple returns the least common multiple. The first number may be nil.
func CommonMultiple(a, b *big.Rat) *big.Rat {
	if a == nil {
		return b
	}
	ratio := new(big.Rat).Quo(a, b) // in lowest terms
	return ratio.Mul(a, new(big.Rat).SetInt(ratio.Denom()))
}
