package edit

import (
	"strings"

	"xmcplint/mapper/document"
)

const (
	// A copy of an alias is written out in full, so its size needs a limit.
	maxAliasBytes = 1 << 16
	// A longer list of scalars gets a line for each item.
	maxInlineList = 80
)

// margin is the line break and indentation that start each line of an entry.
type margin string

// oneLine is the margin of an entry that shares its line with others.
const oneLine margin = ""

// writer writes trees in a document's own style.
type writer struct {
	layout
	colon, comma string
	sizes        document.Sizes

	// copied are the parts of the document that were written out as they are, with their comments.
	copied []document.Span
	// blockText is set while the text written so far ends with one.
	blockText *document.Node
	failed    bool
}

func newWriter(doc *document.Document) *writer {
	w := &writer{layout: layout{doc}, colon: ": ", comma: ", "}
	if w.isMinified() {
		w.colon, w.comma = ":", ","
	}
	return w
}

func (w *writer) deeper(m margin) margin {
	if m == oneLine {
		return oneLine
	}
	return m + margin(w.indentUnit())
}

func (w *writer) flowSeparator(m margin) string {
	if m == oneLine {
		return w.comma
	}
	return "," + string(m)
}

// flowEntries writes the entries of a map or list in brackets, without the brackets.
func (w *writer) flowEntries(kind document.Kind, entries []Field, m margin) string {
	texts := make([]string, len(entries))
	for i, e := range entries {
		inner := m
		if !isJSON(w.Document) {
			inner = oneLine
		}
		texts[i] = w.flow(e.Value, inner)
		if kind == document.Map {
			texts[i] = asWritten(w.Document, e.Key) + w.colon + texts[i]
		}
	}
	return strings.Join(texts, w.flowSeparator(m))
}

func (w *writer) flow(tree Tree, m margin) string {
	if tree.isCopy {
		if text, copied := w.copyValue(tree.node, m); copied {
			return text
		}
		tree = w.open(tree.node)
	}
	brackets := "[]"
	switch {
	case tree.kind == document.Map:
		brackets = "{}"
	case tree.kind != document.List:
		return w.scalar(tree)
	}
	if len(tree.entries) == 0 {
		return brackets
	}
	inner := w.deeper(m)
	return brackets[:1] + string(inner) + w.flowEntries(tree.kind, tree.entries, inner) + string(m) + brackets[1:]
}

func (w *writer) scalar(tree Tree) string {
	switch {
	case tree.kind == document.String:
		return asWritten(w.Document, tree.text)
	case tree.kind == document.Null || isJSON(w.Document):
		return (&document.Node{Kind: tree.kind, Text: tree.text}).JSON()
	}
	return tree.text
}

// open is for a node that can't be copied as text.
func (w *writer) open(n *document.Node) Tree {
	if w.failed || w.Tag(n) != "" || n.Shared() && w.sizes.Of(n).Bytes > maxAliasBytes {
		w.failed = true
		return Tree{}
	}
	return opened(n)
}

// blockEntries writes the entries of a block map or list. The first line has no margin.
func (w *writer) blockEntries(kind document.Kind, entries []Field, m margin, withCommentsAbove bool) string {
	texts := make([]string, len(entries))
	for i, e := range entries {
		w.blockText = nil
		if kind == document.List {
			texts[i] = w.blockItem(e.Value, m)
		} else if text, copied := w.copyMember(e, m, withCommentsAbove); copied {
			texts[i] = text
		} else {
			texts[i] = w.blockMember(e, m)
		}
	}
	return strings.Join(texts, string(m))
}

func (w *writer) blockMember(f Field, m margin) string {
	key := asWritten(w.Document, f.Key) + ":"
	tree, isBlock := w.asBlock(f.Value)
	if !isBlock {
		return key + " " + w.flow(f.Value, oneLine)
	}
	inner := w.deeper(m)
	return key + string(inner) + w.blockEntries(tree.kind, tree.entries, inner, true)
}

func (w *writer) blockItem(item Tree, m margin) string {
	tree, isBlock := w.asBlock(item)
	if !isBlock {
		return "- " + w.flow(item, oneLine)
	}
	return "- " + w.blockEntries(tree.kind, tree.entries, m+"  ", true)
}

// asBlock returns a value's entries, and whether they get a line each.
func (w *writer) asBlock(tree Tree) (Tree, bool) {
	if tree.isCopy {
		if !tree.node.IsContainer() || tree.node.Style == document.Flow && w.isOnOneLine(tree.node) {
			return tree, false
		}
		tree = w.open(tree.node)
		return tree, len(tree.entries) > 0
	}
	width := 0
	for _, e := range tree.entries {
		item := e.Value
		if item.isCopy {
			item = Tree{kind: item.node.Kind, text: item.node.Text}
		}
		if tree.kind == document.Map || item.kind == document.Map || item.kind == document.List {
			return tree, true
		}
		width += len(item.text) + len(w.comma)
	}
	return tree, width > maxInlineList
}

func (w *writer) isOnOneLine(n *document.Node) bool {
	text, found := w.textOf(n)
	return found && !strings.ContainsAny(text, "\r\n")
}

// textOf returns the text of a node of this document that means the same wherever it is put.
func (w *writer) textOf(n *document.Node) (text string, found bool) {
	_, found = locate(w.Document, n)
	if !found || w.Tag(n) != "" || holds(n, (*document.Node).Shared) {
		return "", false
	}
	end := w.end(n)
	if end == unknown {
		return "", false
	}
	return w.Text[n.Offset():end], true
}

// copyValue copies a value in brackets or quotes.
func (w *writer) copyValue(n *document.Node, m margin) (text string, copied bool) {
	if n.Style == document.Plain || n.Style == document.BlockText {
		return "", false
	}
	text, found := w.textOf(n)
	multiline := strings.ContainsAny(text, "\r\n")
	if !found || multiline && m == oneLine {
		return "", false
	}
	w.copied = append(w.copied, w.Range(n.Offset(), n.Offset()+len(text)))
	if !multiline {
		return text, true
	}
	lineStart := w.lineStart(n.Offset())
	return reindent(text, w.skipSpace(lineStart)-lineStart, m), true
}

// copyMember copies the lines of a member of a block map.
func (w *writer) copyMember(f Field, m margin, withCommentsAbove bool) (text string, copied bool) {
	at, found := locate(w.Document, f.key)
	if !found || at.container.Style == document.Flow || !f.isUnchanged(at.container.Entry(at.index)) ||
		holds(f.Value.node, (*document.Node).Shared) {
		return "", false
	}
	start, end := w.entryStart(at.container, at.index), w.entryEnd(at.container, at.index)
	blockText := lastBlockText(f.Value.node)
	if start == unknown || end == unknown || blockText != nil && end == len(w.Text) { // it would gain a line break
		return "", false
	}
	indent := len(w.blockIndent(start))
	if withCommentsAbove {
		start = w.commentsAbove(at)
	}
	end = w.lineEnd(end)
	w.copied, w.blockText = append(w.copied, w.Range(start, end)), blockText
	return reindent(w.Text[start:end], indent, m), true
}

// reindent replaces the first characters of white space on each line but the first.
func reindent(text string, oldIndent int, m margin) string {
	lines := strings.Split(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), "\n")
	var out strings.Builder
	out.WriteString(lines[0])
	for _, line := range lines[1:] {
		line = line[min(oldIndent, len(line)-len(strings.TrimLeft(line, " \t"))):]
		if line == "" {
			out.WriteString(m.lineBreak())
		} else {
			out.WriteString(string(m) + line)
		}
	}
	return out.String()
}

func (m margin) lineBreak() string { return strings.TrimRight(string(m), " \t") }
func (m margin) indent() string    { return strings.TrimLeft(string(m), "\r\n") }
