package edit

import (
	"strconv"
	"strings"

	"xmcplint/mapper/document"
)

// Tree is a value to write. It can mix new parts with nodes that a document already has.
// The zero Tree is null. It is no [document.Node], since it has no place in a text yet.
type Tree struct {
	kind    document.Kind
	text    string
	entries []Field

	// isCopy is set where node is the value, and the fields above are not used.
	isCopy bool
	node   *document.Node
}

// Field is a member of a map to write.
type Field struct {
	Key   string
	Value Tree

	// key is set where the member is copied from a document.
	key *document.Node
}

// Keep returns an existing member. Where it can be, it is copied with its formatting and comments.
func Keep(m document.Member) Field { return Field{m.Key.Text, Existing(m.Value), m.Key} }

// Existing returns a node's value.
func Existing(n *document.Node) Tree { return Tree{isCopy: true, node: n} }

// String returns text.
func String(text string) Tree { return Tree{kind: document.String, text: text} }

// Bool returns true or false.
func Bool(value bool) Tree { return Tree{kind: document.Bool, text: strconv.FormatBool(value)} }

// Number returns the number that is written with these digits, as in JSON.
func Number(digits string) Tree { return Tree{kind: document.Number, text: digits} }

// Map returns a map with these members, in this order.
func Map(fields ...Field) Tree { return Tree{kind: document.Map, entries: fields} }

// List returns a list.
func List(items ...Tree) Tree { return Tree{kind: document.List, entries: asEntries(items)} }

func asEntries(items []Tree) []Field {
	entries := make([]Field, len(items))
	for i, item := range items {
		entries[i].Value = item
	}
	return entries
}

// opened returns an existing node as a built one, whose entries are still existing nodes.
func opened(n *document.Node) Tree {
	tree := Tree{kind: n.Kind, text: n.Text}
	for key, value := range n.Members() {
		tree.entries = append(tree.entries, Keep(document.Member{Key: key, Value: value}))
	}
	for item := range n.Items() {
		tree.entries = append(tree.entries, Field{Value: Existing(item)})
	}
	return tree
}

// isUnchanged reports whether the field is exactly this member.
func (f Field) isUnchanged(m document.Member) bool {
	return f.key == m.Key && f.Key == m.Key.Text && f.Value.node == m.Value
}

// Text returns the text of a new scalar, and "" for any other tree.
func (t Tree) Text() string { return t.text }

// String returns the tree on one line, for a message. An existing map or list is left out.
func (t Tree) String() string {
	entries := make([]string, len(t.entries))
	for i, entry := range t.entries {
		if entries[i] = entry.Value.String(); t.kind == document.Map {
			entries[i] = entry.Key + ": " + entries[i]
		}
	}
	switch {
	case t.node.IsContainer():
		return "…"
	case t.isCopy:
		return t.node.Text
	case t.kind == document.Map:
		return "{" + strings.Join(entries, ", ") + "}"
	case t.kind == document.List:
		return "[" + strings.Join(entries, ", ") + "]"
	case t.kind == document.String && !canBePlain(t.text):
		return strconv.Quote(t.text)
	}
	return t.text
}

// Items returns those of a new list.
func (t Tree) Items() []Tree {
	items := make([]Tree, len(t.entries))
	for i, entry := range t.entries {
		items[i] = entry.Value
	}
	return items
}
