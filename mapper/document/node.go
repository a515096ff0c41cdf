package document

import (
	"iter"
	"strings"
)

// Kind is what a node holds. YAML scalars get theirs from YAML 1.2's core schema.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Bool
	Number
	String
	Map
	List
)

// String names the kind as a message would.
func (k Kind) String() string {
	return [...]string{"null", "a boolean", "a number", "text", "a map", "a list"}[k]
}

// Style is how a node is written.
type Style uint8

// The styles of node. JSON uses Plain, DoubleQuoted and Flow.
const (
	Plain        Style = iota // an unquoted scalar, or a map or list made by indentation
	SingleQuoted              // 'text'
	DoubleQuoted              // "text"
	BlockText                 // | or >
	Flow                      // {…} or […]
)

type flags uint8

const (
	shared   flags = 1 << iota // has an anchor, or is an alias
	alias                      // has the offset of its anchor
	tagged                     // has an explicit YAML tag
	repeated                   // a key that an earlier one in its map equals
	replaced                   // a key that a later one in its map equals
)

// Node is a value in a document, or a map's key. Its methods accept nil, which
// stands for a value that is absent.
//
// An alias is a copy of its anchor's node that shares the children, so a tree
// can be far larger than its text. Walkers remember shared nodes by [Node.Identity].
type Node struct {
	// Text is a scalar's text, with quotes and escapes undone.
	Text string
	// A list's items, or a map's keys and values in turn. On the first of equal
	// keys: the last such key and its value. The pointer keeps a scalar to 32 bytes.
	below  *[]Node
	offset int32
	Kind   Kind
	Style  Style
	flags  flags
}

func (n *Node) children() []Node {
	if n.below == nil {
		return nil
	}
	return *n.below
}

// Is reports whether the node is present and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsScalar reports whether the node is text, a number or a boolean.
func (n *Node) IsScalar() bool { return n != nil && n.Kind >= Bool && n.Kind <= String }

// IsContainer reports whether the node is a map or a list.
func (n *Node) IsContainer() bool { return n != nil && (n.Kind == Map || n.Kind == List) }

// IsNull reports whether the node is absent or null.
func (n *Node) IsNull() bool { return n == nil || n.Kind == Null }

// Scalar returns the text of a scalar, and "" for all else.
func (n *Node) Scalar() string {
	if !n.IsScalar() {
		return ""
	}
	return n.Text
}

// Offset returns where the node starts in the text. For an alias, that is at its anchor.
func (n *Node) Offset() int { return int(n.offset) }

// Shared reports whether the node has an anchor or is an alias.
func (n *Node) Shared() bool { return n.flags&shared != 0 }

// Replaced reports whether the node is a key that a later one in its map equals.
func (n *Node) Replaced() bool { return n.flags&replaced != 0 }

// Identity is the same for a map or list and all its aliases. Use it only as a map key.
func (n *Node) Identity() *Node {
	if n.Kind >= Map && len(n.children()) > 0 {
		return &n.children()[0]
	}
	return n
}

// Len returns how many items a list has, or how many members a map is written with.
func (n *Node) Len() int {
	switch {
	case n.Is(List):
		return len(n.children())
	case n.Is(Map):
		return len(n.children()) / 2
	}
	return 0
}

// Item returns a list's item, or nil.
func (n *Node) Item(index int) *Node {
	if !n.Is(List) || index < 0 || index >= len(n.children()) {
		return nil
	}
	return &n.children()[index]
}

// Items yields a list's items.
func (n *Node) Items() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if !n.Is(List) {
			return
		}
		for i := range n.children() {
			if !yield(&n.children()[i]) {
				return
			}
		}
	}
}

// Members yields a map's keys and values in order. Of equal keys it yields the
// last, in the place of the first.
func (n *Node) Members() iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		if !n.Is(Map) {
			return
		}
		for i := 0; i < len(n.children()); i += 2 {
			pair := n.children()[i:]
			if pair[0].flags&repeated != 0 {
				continue
			}
			if pair[0].Kind < Map && pair[0].below != nil {
				pair = pair[0].children()
			}
			if !yield(&pair[0], &pair[1]) {
				return
			}
		}
	}
}

// WrittenMembers yields a map's members as they are written, equal keys included.
func (n *Node) WrittenMembers() iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		if !n.Is(Map) {
			return
		}
		for i := 0; i < len(n.children()); i += 2 {
			if !yield(&n.children()[i], &n.children()[i+1]) {
				return
			}
		}
	}
}

// Member is a key of a map and its value. Both are nil where the key is absent.
type Member struct{ Key, Value *Node }

// Member returns the last member with exactly this key.
func (n *Node) Member(name string) Member {
	if n.Is(Map) {
		for i := len(n.children()) - 2; i >= 0; i -= 2 {
			if n.children()[i].Text == name {
				return Member{&n.children()[i], &n.children()[i+1]}
			}
		}
	}
	return Member{}
}

// Get returns the value under exactly these nested keys, or nil.
func (n *Node) Get(path ...string) *Node {
	for _, name := range path {
		n = n.Member(name).Value
	}
	return n
}

// FoldedMember returns the last member with this key in any ASCII letter case.
func (n *Node) FoldedMember(name string) Member {
	if n.Is(Map) {
		for i := len(n.children()) - 2; i >= 0; i -= 2 {
			if SameFolded(n.children()[i].Text, name) {
				return Member{&n.children()[i], &n.children()[i+1]}
			}
		}
	}
	return Member{}
}

// Folded is [Node.Get] for keys in any ASCII letter case.
func (n *Node) Folded(path ...string) *Node {
	for _, name := range path {
		n = n.FoldedMember(name).Value
	}
	return n
}

// SameFolded reports whether two keys differ at most in letter case.
func SameFolded(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// NewList returns a list that is not written in any file.
func NewList(items ...Node) Node { return Node{Kind: List, Style: Flow, below: &items} }

// NewMap returns a map that is not written in any file. It takes keys and values in turn. Unless it is for [Print], the keys must differ.
func NewMap(members ...Node) Node { return Node{Kind: Map, Style: Flow, below: &members} }

// Entry returns a map's member as it is written, or a list's item with no key. Out of range, both are nil.
func (n *Node) Entry(index int) Member {
	if !n.Is(Map) || index < 0 || index >= n.Len() {
		return Member{Value: n.Item(index)}
	}
	return Member{&n.children()[2*index], &n.children()[2*index+1]}
}
