package bundle

import (
	"iter"
	"slices"

	"xmcplint/mapper/document"
)

// node is a value or a key. Unlike a [document.Node] it can be changed, and it knows its source. A document.Node
// stays small and read-only, since large files have millions of them and goroutines share them.
type node struct {
	text string
	// children are a list's items, or a map's keys and values in turn. Equal
	// keys are kept, so that the rules see them in the bundle too.
	children []*node
	// file and origin say where the node was written, or what it was made from.
	file   *file
	origin *document.Node
	kind   document.Kind
	style  document.Style
	// isJoined is set on a reference that is relative to the root document, wherever it was written.
	isJoined bool
}

type member struct{ key, value *node }

func (n *node) is(kind document.Kind) bool { return n != nil && n.kind == kind }

func (n *node) isContainer() bool { return n.is(document.Map) || n.is(document.List) }

// scalar returns the text of a string, number or boolean, and "" for anything else.
func (n *node) scalar() string {
	if n == nil || n.kind == document.Null {
		return ""
	}
	return n.text
}

func (n *node) span() document.Span { return n.file.doc.Span(n.origin) }

func (n *node) members() iter.Seq2[*node, *node] {
	return func(yield func(key, value *node) bool) {
		if !n.is(document.Map) {
			return
		}
		for i := 0; i < len(n.children); i += 2 {
			if !yield(n.children[i], n.children[i+1]) {
				return
			}
		}
	}
}

func (n *node) items() []*node {
	if !n.is(document.List) {
		return nil
	}
	return n.children
}

func (n *node) keys() (keys []string) {
	for key := range n.members() {
		keys = append(keys, key.text)
	}
	return keys
}

// valueIndex returns the index in children of a member's value, or of an item.
func (n *node) valueIndex(entry int) int {
	if n.is(document.Map) {
		return 2*entry + 1
	}
	return entry
}

// position returns the index in children of the last key with this name, or -1.
func (n *node) position(name string) int {
	if n.is(document.Map) {
		for i := len(n.children) - 2; i >= 0; i -= 2 {
			if n.children[i].text == name {
				return i
			}
		}
	}
	return -1
}

func (n *node) member(name string) member {
	if i := n.position(name); i >= 0 {
		return member{n.children[i], n.children[i+1]}
	}
	return member{}
}

func (n *node) get(name string) *node { return n.member(name).value }

func (n *node) add(key, value *node) { n.children = append(n.children, key, value) }

// put adds a member that no source has. Its key points to where the value came from.
func (n *node) put(name string, value *node) { n.add(value.newText(name), value) }

// take removes every member with this key, and returns the last.
func (n *node) take(name string) member {
	last := n.member(name)
	if last.key != nil {
		n.children = n.filtered(func(key string) bool { return key != name }).children
	}
	return last
}

// filtered returns a copy of a map with only some of its members.
func (n *node) filtered(keep func(key string) bool) *node {
	kept := n.newMap()
	for key, value := range n.members() {
		if keep(key.text) {
			kept.add(key, value)
		}
	}
	return kept
}

// rename changes the last key with this name, if there is one.
func (n *node) rename(from, to string) {
	if i := n.position(from); i >= 0 {
		n.children[i] = n.children[i].newText(to)
	}
}

// clone returns a copy that shares the children, but not the list of them.
func (n *node) clone() *node {
	copied := *n
	copied.children = slices.Clone(n.children)
	return &copied
}

// The new methods make a node that is reported at the same place as n.

func (n *node) newNode(kind document.Kind, text string) *node {
	return &node{kind: kind, text: text, file: n.file, origin: n.origin, isJoined: n.isJoined}
}

func (n *node) newText(text string) *node { return n.newNode(document.String, text) }
func (n *node) newMap() *node             { return n.newNode(document.Map, "") }
func (n *node) newList() *node            { return n.newNode(document.List, "") }

// size is about the number of bytes that the node takes in the bundle.
func (n *node) size() int {
	size := bytesPerValue + len(n.text)
	for _, child := range n.children {
		size += child.size()
	}
	return size
}

// index looks up keys in constant time, also in maps that have thousands of them.
type index map[*node]map[string]member

// Up to this many keys and values, searching is faster than hashing.
const smallMap = 48

func (x index) member(n *node, name string) member {
	if !n.is(document.Map) || len(n.children) <= smallMap {
		return n.member(name)
	}
	if x[n] == nil {
		x[n] = make(map[string]member, len(n.children)/2)
		for key, value := range n.members() {
			x[n][key.text] = member{key, value}
		}
	}
	return x[n][name]
}
