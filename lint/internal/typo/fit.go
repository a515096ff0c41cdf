package typo

import (
	"cmp"
	"slices"

	"xmcplint/lint/grammar"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// This file says how well a tree fits OpenAPI.

// The costs of what is wrong or unusual in a document. The correction that leaves the lowest sum wins.
const (
	costHidden    = 1000 // the mistake is still there, but inside something that can't be judged
	costWrong     = 20   // OpenAPI doesn't allow it
	costMissing   = 6
	costIrregular = 5 // indented unlike the rest of the document
	costUnusual   = 3
	costDash      = 2
	costFree      = 1 // a key that nothing reads, such as one in an example
	// A correction that costs less than this much more than the best one fits too.
	costMargin = 2
)

// fit walks a tree, and adds up what is wrong with it.
type fit struct {
	doc  *document.Document
	cost int
	// unusual is the part of the cost that is for what a map lacks or rarely has. An excerpt lacks keys of its own.
	unusual    int
	unexpected []unexpectedEntry
	habits     map[habit]bool
	// isData has the keys and items of free values.
	isData map[*document.Node]bool
	// parent is the map or list that is being judged.
	parent *document.Node
	seen   map[*document.Node]bool
	// within, if set, has the only maps and lists to look into.
	within map[*document.Node]bool
}

func newFit(doc *document.Document) *fit {
	return &fit{doc: doc, habits: map[habit]bool{}, seen: map[*document.Node]bool{}, isData: map[*document.Node]bool{}}
}

func fitOf(doc *document.Document, root place) *fit {
	f := newFit(doc)
	f.value(document.Member{Value: doc.Root}, root, root)
	return f
}

// fitNear looks only into the maps and lists around some lines, so it is quick in a large document.
func fitNear(doc *document.Document, root place, lines map[int]bool) *fit {
	f := newFit(doc)
	f.within = map[*document.Node]bool{doc.Root: true}
	for line := range lines {
		for _, step := range doc.PathTo(doc.Line(line).End) {
			f.within[step.Value] = true
		}
	}
	f.value(document.Member{Value: doc.Root}, root, root)
	return f
}

// add counts a habit of the author once, or a correction could win by hiding its many cases.
func (f *fit) add(kind unexpectedKind, node *document.Node, in place) {
	m := unexpectedEntry{kind: kind, node: node, parent: f.parent, place: in, offset: node.Offset()}
	if f.habits[m.habit()] {
		f.cost += costUnusual
	} else {
		f.cost += costWrong
	}
	f.unexpected, f.habits[m.habit()] = append(f.unexpected, m), true
}

func (f *fit) isNew(n *document.Node) bool {
	isNew := !f.seen[n.Identity()]
	f.seen[n.Identity()] = true
	return isNew
}

// value judges a member's value at its place. The member is in a map or a list at the outer place.
func (f *fit) value(m document.Member, outer, at place) {
	n, blamed := m.Value, m.Key
	if blamed == nil {
		blamed = n
	}
	if f.within != nil && !f.within[n] {
		return
	}
	f.cost += f.costOfText(n)
	parent := f.parent
	switch {
	case at.IsFree():
		f.free(n)
	case n.Text == leftOut || n.Shared() && !f.isNew(n):
	case n.Kind == document.Map && at.HasFields():
		f.parent = n
		f.fields(n, at)
	case n.Kind == document.Map && at.HasNames():
		f.parent = n
		f.names(n, at)
	case n.Kind == document.List && at.TakesList():
		f.parent = n
		f.items(n, at)
	case n.Kind == document.Null && !at.IsHandler && at.TakesScalar(""):
		f.cost += costMissing
	case n.IsContainer() || n.Kind == document.Null || at.IsHandler || !at.TakesScalar(n.Text):
		f.add(wrongValue, blamed, outer)
		f.free(n)
	}
	f.parent = parent
}

// free counts the keys of a value that nothing reads, so that a correction gains nothing by hiding keys there.
func (f *fit) free(n *document.Node) {
	if f.within != nil {
		return
	}
	if n.Kind == document.Null && n.Text == "" {
		f.cost += costUnusual
	}
	if n.Shared() && !f.isNew(n) {
		return
	}
	for i := range n.Len() {
		entry := n.Entry(i)
		f.isData[cmp.Or(entry.Key, entry.Value)] = true
		if entry.Key != nil {
			f.cost += costFree
			if entry.Key.Replaced() || slices.Contains(grammar.Annotations, entry.Key.Text) {
				f.add(strayAnnotation, entry.Key, place{})
			}
		}
		f.cost += f.costOfText(entry.Value)
		f.free(entry.Value)
	}
}

func (f *fit) items(list *document.Node, at place) {
	entry := at.Entry()
	for item := range list.Items() {
		f.continuedItem(item, at)
		if entry.IsFree() && item.IsContainer() { // allowed, as in an enum, but no correction should lead to it
			f.cost += costWrong
		}
		f.value(document.Member{Value: item}, at, entry)
	}
}

// repetition adds the unexpected entry for a key that one of the replaced keys before it equals.
func (f *fit) repetition(key *document.Node, replaced *[]*document.Node, in place) {
	for _, earlier := range *replaced {
		if earlier.Text == key.Text {
			f.add(repeatedKey, key, in)
			f.unexpected[len(f.unexpected)-1].first = earlier
			break
		}
	}
	if key.Replaced() && len(*replaced) < nearSiblings {
		*replaced = append(*replaced, key)
	}
}

func (f *fit) names(n *document.Node, at place) {
	entry := at.Entry()
	var replaced []*document.Node
	for key, value := range n.WrittenMembers() {
		f.repetition(key, &replaced, at)
		switch {
		case key.Text == "<<":
		case slices.Contains(grammar.Annotations, key.Text):
			f.add(strayAnnotation, key, at)
		case at.TakesName(key.Text):
			f.value(document.Member{Key: key, Value: value}, at, entry)
		case nswag.IsExtension(key.Text):
			f.free(value)
		default:
			f.add(unknownKey, key, at)
			f.free(value)
		}
	}
}

func (f *fit) fields(n *document.Node, at place) {
	var replaced []*document.Node
	for key, value := range n.WrittenMembers() {
		f.repetition(key, &replaced, at)
		member := document.Member{Key: key, Value: value}
		below, isKnown := at.Field(key.Text)
		switch {
		case key.Text == "<<":
			continue
		case isKnown:
			f.value(member, at, below)
		case key.Text == mapper.HandlerKey && at.Role == nswag.PathItemRole && countWithoutHandler(n) == 1:
			f.add(unknownKey, key, at)
		case slices.Contains(grammar.Annotations, key.Text):
			f.add(strayAnnotation, key, at)
		case nswag.IsExtension(key.Text), key.Text == "summary" && n.Get("$ref") != nil: // as OpenAPI 3.1 allows
			f.free(value)
		default:
			f.add(unknownKey, key, at)
			f.free(value)
			continue
		}
		f.endOfValue(n, member, at)
	}
	cost := unusualness(n, at)
	f.cost, f.unusual = f.cost+cost, f.unusual+cost
}

// countWithoutHandler counts a path item's operations that lack one. A handler for several is on the path on purpose.
func countWithoutHandler(pathItem *document.Node) (count int) {
	for key, value := range pathItem.Members() {
		if nswag.IsMethod(key.Text) && value.Get(mapper.HandlerKey) == nil {
			count++
		}
	}
	return count
}
