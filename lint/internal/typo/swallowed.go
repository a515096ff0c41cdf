package typo

import (
	"slices"
	"strings"

	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
)

// A line that is indented too far can become part of the value above it, where nothing reads it. This file finds those.

// costOfText keeps a correction from winning by turning keys into text.
func (f *fit) costOfText(n *document.Node) (cost int) {
	if f.isContinued(n) {
		return costMissing
	}
	if n.Style != document.BlockText || n.Shared() {
		return 0
	}
	for text := range strings.Lines(n.Text) {
		l := document.ReadYAMLLine(strings.TrimSuffix(text, "\n"))
		if slices.Contains(grammar.Annotations, l.Key) {
			cost += costHidden
		} else if l.HasPlainKey() {
			cost += 2 * costFree
		}
	}
	return cost
}

// isContinued reports whether unquoted text goes on to a second line, although its first one is short.
func (f *fit) isContinued(n *document.Node) bool {
	if n.Style != document.Plain || n.Kind != document.String || strings.HasPrefix(f.doc.Text[n.Offset():], n.Text) {
		return false
	}
	rest := f.doc.Text[n.Offset():]
	return strings.Contains(rest[:min(len(rest), longValue/2)], "\n")
}

// continuedItem finds an item that has become a second line of the one above it.
func (f *fit) continuedItem(item *document.Node, in place) {
	if !f.isContinued(item) {
		return
	}
	second := f.doc.Line(f.doc.Position(item.Offset()).Line + 1)
	if strings.HasPrefix(strings.TrimSpace(f.doc.Text[second.Start:second.End]), "- ") || strings.Count(item.Text, " ") == 1 {
		f.add(swallowed, item, in)
		f.unexpected[len(f.unexpected)-1].offset = second.Start
	}
}

// endOfValue finds a key of the map n that has been indented into the text or the free map above it.
func (f *fit) endOfValue(n *document.Node, m document.Member, at place) {
	key, isFound := at.SwallowedBy(f.doc, n, m)
	if isFound {
		f.cost += costUnusual
	}
	if key.IsLikely {
		f.add(swallowed, m.Key, at)
		f.unexpected[len(f.unexpected)-1].offset = key.Offset
	}
}
