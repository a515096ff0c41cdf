package edit

import (
	"strings"

	"xmcplint/mapper/document"
)

// The parsed tree says where nodes start. This file works out where they end.

// unknown is returned for an offset that can't be worked out.
const unknown = -1

// place is where a node is in its map or list. The root has no container.
type place struct {
	container *document.Node
	index     int
	isKey     bool
}

// locate finds a node of the document that can be edited: one that is not at or below an anchor.
func locate(doc *document.Document, n *document.Node) (at place, found bool) {
	if n == nil || doc.Root == nil || doc.Root.Shared() || n.Shared() {
		return at, false
	}
	if n == doc.Root {
		return at, true
	}
	container := doc.Root
	for _, step := range doc.PathTo(n.Offset()) {
		if step.Key == n || step.Value == n {
			return place{container, step.Index, step.Key == n}, true
		}
		if step.Value.Shared() {
			break
		}
		container = step.Value
	}
	return at, false
}

// entryStart returns the offset of a member's key, of a block list's dash, or of a flow list's item.
func (l layout) entryStart(container *document.Node, index int) int {
	if key := container.Entry(index).Key; key != nil {
		if !l.isSimpleKey(container, key) {
			return unknown
		}
		return key.Offset()
	}
	switch {
	case index == 0 && container.Style == document.Flow:
		return l.nextToken(container.Offset() + 1)
	case index == 0:
		return container.Offset()
	}
	previous := l.entryEnd(container, index-1)
	if previous == unknown {
		return unknown
	}
	return l.after(',', previous)
}

func (l layout) isSimpleKey(container, key *document.Node) bool {
	if !isReplaceableInPlace(l.Document, key) {
		return false
	}
	return container.Style == document.Flow || strings.Trim(l.Text[l.lineStart(key.Offset()):key.Offset()], " -") == ""
}

// entryEnd returns the offset just after the value of a member or item.
func (l layout) entryEnd(container *document.Node, index int) int {
	e := container.Entry(index)
	if !e.Value.Shared() && !isMissing(e.Value) {
		return l.end(e.Value)
	}
	// An alias and a missing value have no offset of their own.
	offset := l.entryStart(container, index)
	switch {
	case offset == unknown:
		return unknown
	case e.Key != nil:
		offset = l.Span(e.Key).End
		if colon := l.nextToken(offset); l.at(colon) == ':' {
			offset = colon + 1
		}
	case container.Style != document.Flow:
		offset++ // the dash
	}
	if !hasProperties(l.Document, e.Value) {
		return offset
	}
	offset = l.nextToken(offset)
	if l.at(offset) != '*' {
		return l.end(e.Value)
	}
	if length := strings.IndexAny(l.Text[offset:], whiteSpace+",]}"); length >= 0 {
		return offset + length
	}
	return len(l.Text)
}

// end returns the offset just after a node that is not an alias.
func (l layout) end(n *document.Node) int {
	switch {
	case isMissing(n):
		return unknown
	case !n.IsContainer():
		return l.scalarEnd(n)
	case n.Style != document.Flow:
		return l.entryEnd(n, n.Len()-1)
	case !l.hasBrackets(n):
		return unknown
	}
	end := n.Offset() + 1
	if n.Len() > 0 {
		end = l.entryEnd(n, n.Len()-1)
	}
	if end == unknown {
		return unknown
	}
	return l.after(',', end) + 1
}

// hasBrackets is false for the map in YAML's [key: value].
func (l layout) hasBrackets(n *document.Node) bool {
	return l.at(n.Offset()) == '{' || l.at(n.Offset()) == '['
}

func (l layout) scalarEnd(n *document.Node) int {
	switch {
	case n.Style == document.BlockText:
		return l.blockTextEnd(n)
	case n.Style == document.Plain && !strings.HasPrefix(l.Text[n.Offset():], n.Text):
		return l.passOver(n.Text, n.Offset())
	}
	return l.Span(n).End
}

// passOver returns where text ends in the document. YAML changes only the white space of unquoted text.
func (l layout) passOver(text string, offset int) int {
	for word := range strings.FieldsSeq(text) {
		offset += max(strings.Index(l.Text[offset:], word), 0) + len(word)
	}
	return min(offset, len(l.Text))
}

// blockTextEnd returns the end of the last line that is part of the value, which may be blank.
func (l layout) blockTextEnd(n *document.Node) int {
	end := l.lineEnd(l.passOver(n.Text, l.lineEnd(n.Offset())))
	content := strings.TrimRight(n.Text, whiteSpace)
	blankLines := strings.Count(strings.TrimSuffix(n.Text[len(content):], "\n"), "\n")
	if content == "" && n.Text != "" {
		blankLines++
	}
	for range blankLines {
		end = l.lineEnd(l.nextLine(end))
	}
	return end
}

// lastBlockText returns the block text that a value ends with, or nil.
func lastBlockText(n *document.Node) *document.Node {
	for n.IsContainer() && n.Style != document.Flow {
		n = n.Entry(n.Len() - 1).Value
	}
	if n.Style != document.BlockText {
		return nil
	}
	return n
}

// keepsBlankLines reports whether block text has the + indicator.
func (l layout) keepsBlankLines(n *document.Node) bool {
	return strings.HasPrefix(strings.TrimLeft(l.Text[n.Offset()+1:], "123456789"), "+")
}

// holds reports whether match is true for n or a node below it. It does not look below anchors and aliases.
func holds(n *document.Node, match func(*document.Node) bool) bool {
	if n == nil {
		return false
	}
	if found := match(n); found || n.Shared() {
		return found
	}
	for i := range n.Len() {
		if entry := n.Entry(i); holds(entry.Key, match) || holds(entry.Value, match) {
			return true
		}
	}
	return false
}
