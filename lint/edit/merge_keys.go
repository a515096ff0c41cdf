package edit

import (
	"slices"

	"xmcplint/mapper/document"
)

// YAML's merge key is never copied. In another map it would bring in other members, and
// where it is written anew it would become an ordinary key.

// IsMergeKey reports whether a key is YAML's <<.
func IsMergeKey(key *document.Node) bool {
	return key != nil && key.Text == "<<" && key.Style == document.Plain
}

// HasMergeKey reports whether there is a merge key at any depth of a node. It visits each anchor once.
func HasMergeKey(n *document.Node) bool { return mergeSearch{}.inNode(n) }

// mergeSearch has the anchors that were visited.
type mergeSearch map[*document.Node]bool

func (visited mergeSearch) inNode(n *document.Node) bool {
	if !n.IsContainer() {
		return false
	}
	if n.Shared() {
		if visited[n.Identity()] {
			return false
		}
		visited[n.Identity()] = true
	}
	for i := range n.Len() {
		if entry := n.Entry(i); IsMergeKey(entry.Key) || visited.inNode(entry.Value) {
			return true
		}
	}
	return false
}

func (visited mergeSearch) inField(f Field) bool {
	isMerge := IsMergeKey(f.key) || f.key == nil && f.Key == "<<" // without its node, it may have been one
	return isMerge || visited.inNode(f.Value.node) || slices.ContainsFunc(f.Value.entries, visited.inField)
}
