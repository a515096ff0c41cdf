package edit

import (
	"slices"

	"xmcplint/mapper/document"
)

// Add puts new members into a map: after the member named after, or first if there is no such member.
// It declines to give a map the same key twice.
func Add(doc *document.Document, into *document.Node, after string, fields ...Field) *Change {
	if !into.Is(document.Map) || len(fields) == 0 || hasAny(into, fields, nil) {
		return nil
	}
	if at, found := locate(doc, into.Member(after).Key); found {
		if change := spliced(doc, splice{into, at.index + 1, at.index + 1, fields}); change != nil {
			return change
		}
	}
	return spliced(doc, splice{into, 0, 0, fields})
}

// hasAny reports whether the map has the key of one of the fields, other than in the member with the key except.
func hasAny(n *document.Node, fields []Field, except *document.Node) bool {
	return slices.ContainsFunc(fields, func(f Field) bool {
		key := n.Member(f.Key).Key
		return key != nil && key != except
	})
}

// AddItems adds to the end of a list.
func AddItems(doc *document.Document, list *document.Node, items ...Tree) *Change {
	if !list.Is(document.List) || len(items) == 0 {
		return nil
	}
	return spliced(doc, splice{list, list.Len(), list.Len(), asEntries(items)})
}

// Remove takes members out of a map, whatever their values are. Their comments stay.
// Remove several members of one map in one call, since they may share a comma.
func Remove(doc *document.Document, from *document.Node, members ...document.Member) *Change {
	splices := removals(doc, from, members)
	if splices == nil {
		return nil
	}
	return spliced(doc, splices...)
}

// RemoveItems is [Remove] for the items of a list, by their indexes.
func RemoveItems(doc *document.Document, list *document.Node, indexes ...int) *Change {
	return spliced(doc, removalsAt(list, indexes)...)
}

func removals(doc *document.Document, from *document.Node, members []document.Member) []splice {
	var indexes []int
	for _, m := range members {
		at, found := locate(doc, m.Key)
		if !found || at.container != from || hidesEqualKey(doc, from, m.Key) {
			return nil
		}
		indexes = append(indexes, at.index)
	}
	return removalsAt(from, indexes)
}

func removalsAt(from *document.Node, indexes []int) []splice {
	slices.Sort(indexes)
	var splices []splice
	for _, index := range slices.Compact(indexes) {
		if last := len(splices) - 1; last >= 0 && splices[last].to == index {
			splices[last].to++
		} else {
			splices = append(splices, splice{from, index, index + 1, nil})
		}
	}
	return splices
}

// hidesEqualKey reports whether an earlier member would take the place of this one.
func hidesEqualKey(doc *document.Document, n, key *document.Node) bool {
	if len(doc.Duplicates) == 0 {
		return false
	}
	for other := range n.WrittenMembers() {
		if other.Replaced() && !key.Replaced() && other.Text == key.Text {
			return true
		}
	}
	return false
}

// Move takes a member out of one map and puts it first in another, with the comments on its lines.
func Move(doc *document.Document, from *document.Node, m document.Member, to *document.Node) *Change {
	splices := removals(doc, from, []document.Member{m})
	if splices == nil || !to.Is(document.Map) || to.Member(m.Key.Text).Key != nil {
		return nil
	}
	// The insertion comes first, for when both edits start at the same offset.
	return spliced(doc, splice{to, 0, 0, []Field{Keep(m)}}, splices[0])
}

// ReplaceMember writes one or more members in the place of m.
func ReplaceMember(doc *document.Document, m document.Member, fields ...Field) *Change {
	at, found := locate(doc, m.Key)
	if !found || len(fields) == 0 || hasAny(at.container, fields, m.Key) || hidesEqualKey(doc, at.container, m.Key) {
		return nil
	}
	return spliced(doc, splice{at.container, at.index, at.index + 1, fields})
}

// Replace writes another value in the place of a member's value or a list's item.
func Replace(doc *document.Document, n *document.Node, value Tree) *Change {
	at, found := locate(doc, n)
	if !found || at.container == nil || at.isKey {
		return nil
	}
	field := Field{Value: value}
	if key := at.container.Entry(at.index).Key; key != nil {
		field.Key = key.Text
	}
	return spliced(doc, splice{at.container, at.index, at.index + 1, []Field{field}})
}

// Rewrite gives a map exactly these members. Those that are its own, through [Keep] and in
// their present order, are not touched.
func Rewrite(doc *document.Document, n *document.Node, fields ...Field) *Change {
	if !n.Is(document.Map) {
		return nil
	}
	indexes := make(map[*document.Node]int, n.Len())
	for i := range n.Len() {
		indexes[n.Entry(i).Key] = i
	}
	var splices []splice
	pending := splice{container: n}
	closeAt := func(index int) {
		pending.to = index
		if pending.from < pending.to || len(pending.entries) > 0 {
			splices = append(splices, pending)
		}
		pending = splice{container: n, from: index + 1}
	}
	for _, f := range fields {
		if index, isOwn := indexes[f.key]; isOwn && index >= pending.from && f.isUnchanged(n.Entry(index)) {
			closeAt(index)
		} else {
			pending.entries = append(pending.entries, f)
		}
	}
	closeAt(n.Len())
	return spliced(doc, splices...)
}
