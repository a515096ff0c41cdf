package accept

import (
	"slices"

	"xmcplint/mapper/schema"
)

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
	a, b = unwrapped(a), unwrapped(b)
	if a == b {
		return
	}
	if a.Types != b.Types || a.Nullable != b.Nullable || a.IsFalse() != b.IsFalse() || !sameEntries(a, b, affectsCalls) {
		parent.raise(different)
		return
	}
	if !sameEntries(a, b, (*schema.Keyword).IsAnnotation) {
		parent.raise(onlyNotesDiffer)
	}
	node := known[pair{a, b}]
	if node == nil {
		left := slices.Collect(a.Children())
		if len(left) == 0 {
			return
		}
		node = &likenessNode{}
		known[pair{a, b}] = node
		for i, right := range slices.Collect(b.Children()) {
			known.visit(left[i], right, node)
		}
	}
	node.parents = append(node.parents, parent)
	parent.raise(node.likeness)
}

// affectsCalls includes readOnly, which decides whether a requirement applies.
func affectsCalls(k *schema.Keyword) bool { return k.CanRefuse() || k == schema.ReadOnly }

// sameEntries compares the entries whose keywords pass a test, but not the schemas inside them.
func sameEntries(a, b *Schema, test func(*schema.Keyword) bool) bool {
	fromNext := func(entries schema.Entries) schema.Entries {
		for len(entries) > 0 && !test(entries[0].Keyword) {
			entries = entries[1:]
		}
		return entries
	}
	left, right := fromNext(a.Entries), fromNext(b.Entries)
	for len(left) > 0 && len(right) > 0 && sameEntry(left[0], right[0]) {
		left, right = fromNext(left[1:]), fromNext(right[1:])
	}
	return len(left) == 0 && len(right) == 0
}

func sameEntry(a, b schema.Entry) bool {
	return a.Keyword == b.Keyword && a.Name == b.Name && a.Text == b.Text
}

// unwrapped skips a $ref that has no keyword of importance beside it.
func unwrapped(s *Schema) *Schema {
	for range 8 { // such references may form a loop
		if len(s.Entries) != 1 || !s.Has(schema.Ref) || s.Types != 0 || s.Nullable {
			break
		}
		s = s.Entries[0].Schema
	}
	return s
}
