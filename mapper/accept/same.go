package accept

import "slices"

// likeness says how far two schemas, and all below them, are written the same way.
type likeness uint8

const (
	identical likeness = iota
	onlyNotesDiffer
	different
)

type pair [2]*Schema

type likenessNode struct {
	likeness likeness
	parents  []*likenessNode
}

// raise passes a difference on to every pair that leads here. This also settles cycles.
func (n *likenessNode) raise(to likeness) {
	if n.likeness < to {
		n.likeness = to
		for _, parent := range n.parents {
			parent.raise(to)
		}
	}
}

// likenesses compares how schemas are written, and visits each pair only once.
type likenesses map[pair]*likenessNode

func (known likenesses) of(a, b *Schema) likeness {
	if a == nil || b == nil {
		if a == b {
			return identical
		}
		return different
	}
	var top likenessNode
	known.visit(a, b, &top)
	return top.likeness
}

func (known likenesses) visit(a, b *Schema, parent *likenessNode) {
	a, b = a.unwrapped(), b.unwrapped()
	if a == b {
		return
	}
	if !sameAssertions(a, b) {
		parent.raise(different)
		return
	}
	if !slices.Equal(a.notes, b.notes) {
		parent.raise(onlyNotesDiffer)
	}
	node := known[pair{a, b}]
	if node == nil {
		left := a.appendChildren(nil)
		if len(left) == 0 {
			return
		}
		node = &likenessNode{}
		known[pair{a, b}] = node
		for i, right := range b.appendChildren(nil) {
			known.visit(left[i], right, node)
		}
	}
	node.parents = append(node.parents, parent)
	parent.raise(node.likeness)
}

// sameAssertions compares the keywords that can refuse a value, but not the schemas inside them.
func sameAssertions(a, b *Schema) bool {
	return a.types == b.types && a.nullable == b.nullable && a.isFalse == b.isFalse && a.uniqueItems == b.uniqueItems &&
		a.pattern == b.pattern && a.format == b.format && slices.Equal(a.limits, b.limits) &&
		(a.enum == nil) == (b.enum == nil) && slices.Equal(a.enum, b.enum) && slices.Equal(a.constant, b.constant) &&
		slices.Equal(a.required, b.required) && sameDiscriminator(a.discriminator, b.discriminator) &&
		(a.additional == nil) == (b.additional == nil) && (a.items == nil) == (b.items == nil) &&
		(a.ref == nil) == (b.ref == nil) && len(a.prefixItems) == len(b.prefixItems) &&
		len(a.allOf) == len(b.allOf) && len(a.anyOf) == len(b.anyOf) && len(a.oneOf) == len(b.oneOf) &&
		slices.EqualFunc(a.properties, b.properties, func(p, q property) bool { return p.name == q.name }) &&
		slices.EqualFunc(a.extras, b.extras, sameExtra)
}

func sameExtra(a, b extra) bool { return a.keyword == b.keyword && a.key == b.key && a.json == b.json }

// unwrapped skips a $ref that has no keyword of importance beside it.
func (s *Schema) unwrapped() *Schema {
	for range 8 { // such references may form a loop
		if s.ref == nil || len(s.notes) > 0 || !sameAssertions(s, &Schema{ref: s.ref}) {
			break
		}
		s = s.ref
	}
	return s
}
