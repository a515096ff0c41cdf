package edit

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

// spliced returns the change that makes several splices, of which no two are next to each other.
func spliced(doc *document.Document, splices ...splice) *Change {
	w := newWriter(doc)
	// All new text comes first, since a comment is only left behind if no splice has copied it.
	drafts := make([]draft, len(splices))
	for i, s := range splices {
		if _, found := locate(doc, s.container); !found || slices.ContainsFunc(s.entries, mergeSearch{}.inField) {
			return nil
		}
		drafts[i] = w.draft(s)
	}
	change := &Change{splices: splices}
	for _, d := range drafts {
		if !w.failed {
			change.Edits = append(change.Edits, w.edits(d)...)
			change.Sources = w.appendSources(change.Sources, d.entries)
		}
	}
	if w.failed {
		return nil
	}
	return All(change)
}

func (l layout) appendSources(spans []document.Span, entries []Field) []document.Span {
	for _, e := range entries {
		spans = l.appendSources(spans, e.Value.entries)
		n := e.Value.node
		if !n.IsContainer() {
			continue
		}
		if _, found := locate(l.Document, n); found {
			spans = append(spans, l.Range(n.Offset(), max(n.Offset(), l.end(n))))
		}
	}
	return spans
}

// draft is a splice with its new text.
type draft struct {
	splice
	// start and end enclose the old entries. For an insertion they enclose a neighbour.
	start, end int
	margin     margin
	text       string
	// blockText is the one that the new text ends with, if any.
	blockText *document.Node
}

func (s splice) isInsertion() bool { return s.from == s.to }

func (w *writer) draft(s splice) draft {
	d, container := draft{splice: s}, s.container
	isFlow := container.Style == document.Flow
	first, last := s.from, s.to-1
	if s.isInsertion() {
		first, last = max(last, 0), max(last, 0)
	}
	if container.Len() == 0 {
		d.start, d.end = container.Offset()+1, container.Offset()+1
	} else {
		d.start, d.end = w.entryStart(container, first), w.entryEnd(container, last)
	}
	if d.start == unknown || d.end == unknown || isFlow && !w.hasBrackets(container) || w.removesAnchor(d) {
		w.failed = true
		return d
	}
	if !isFlow {
		d.margin, w.blockText = margin(w.lineBreak(d.start)+w.blockIndent(d.start)), nil
		d.text = w.blockEntries(container.Kind, s.entries, d.margin, false)
		d.blockText = w.blockText
		return d
	}
	if indent, startsLine := w.indentBefore(d.start); startsLine {
		d.margin = margin(w.lineBreak(d.start) + indent)
	}
	d.text = w.flowEntries(container.Kind, s.entries, d.margin)
	return d
}

// oldNodes returns the keys and values that a splice takes out.
func (s splice) oldNodes() []*document.Node {
	var nodes []*document.Node // with nil for an item's key
	for i := s.from; i < s.to; i++ {
		e := s.container.Entry(i)
		nodes = append(nodes, e.Key, e.Value)
	}
	return nodes
}

func (w *writer) removesAnchor(d draft) bool {
	isAnchor := func(n *document.Node) bool { return n.Shared() && n.Offset() >= d.start }
	return slices.ContainsFunc(d.oldNodes(), func(n *document.Node) bool { return holds(n, isAnchor) })
}

func (w *writer) edits(d draft) []Edit {
	switch isFlow := d.container.Style == document.Flow; {
	case isFlow && d.isInsertion():
		return w.insertInFlow(d)
	case isFlow:
		return w.replaceInFlow(d)
	case d.isInsertion():
		return w.insertInBlock(d)
	}
	return w.replaceInBlock(d)
}

// commentsLeftBehind returns the comments of the old entries, up to end, that the new text lacks.
func (w *writer) commentsLeftBehind(d draft, end int) []string {
	var texts []string
	for _, comment := range w.comments(d.start, end, d.oldNodes()...) {
		isIn := func(copied document.Span) bool { return copied.Start <= comment.Start && comment.Start < copied.End }
		if !slices.ContainsFunc(w.copied, isIn) {
			texts = append(texts, w.Text[comment.Start:comment.End])
		}
	}
	return texts
}

func (w *writer) insertInFlow(d draft) []Edit {
	separator := w.flowSeparator(d.margin)
	switch {
	case d.container.Len() == 0:
		return []Edit{replacing(d.start, d.start, d.text)}
	case d.from == 0:
		return []Edit{replacing(d.start, d.start, d.text+separator)}
	case w.at(d.end-1) == ':': // a comma would become part of the key
		separator = " " + separator
	case d.margin != oneLine && w.commentEndsLine(d.end):
		// The comment stays on its line.
		lineEnd := w.lineEnd(d.end)
		if w.at(w.skipSpace(d.end)) == ',' {
			return []Edit{replacing(lineEnd, lineEnd, string(d.margin)+d.text+",")}
		}
		if w.at(w.nextToken(d.end)) != ',' {
			return []Edit{replacing(d.end, d.end, ","), replacing(lineEnd, lineEnd, string(d.margin)+d.text)}
		}
	}
	return []Edit{replacing(d.end, d.end, separator+d.text)}
}

func (w *writer) replaceInFlow(d draft) []Edit {
	if len(w.commentsLeftBehind(d, d.end)) > 0 {
		w.failed = true
		return nil
	}
	if len(d.entries) > 0 {
		return []Edit{replacing(d.start, d.end, d.text)}
	}
	if comma := w.nextToken(d.end); w.at(comma) == ',' {
		if comma != w.skipSpace(d.end) || w.commentEndsLine(comma) && d.margin == oneLine {
			return []Edit{replacing(d.start, d.end, ""), replacing(comma, comma+1, "")}
		}
		return []Edit{replacing(d.start, w.skipSpace(comma+1), "")}
	}
	if d.from == 0 {
		return []Edit{replacing(d.start, d.end, "")}
	}
	previous := w.entryEnd(d.container, d.from-1)
	if previous == unknown {
		w.failed = true
		return nil
	}
	comma := w.nextToken(previous)
	if w.skipSpace(comma+1) == d.start {
		return []Edit{replacing(comma, d.end, "")}
	}
	return []Edit{replacing(comma, comma+1, ""), replacing(d.start, d.end, "")}
}

func (w *writer) insertInBlock(d draft) []Edit {
	if d.from == 0 {
		return []Edit{replacing(d.start, d.start, d.text+string(d.margin))}
	}
	end := w.lineEnd(d.end)
	if end == len(w.Text) && lastBlockText(d.container.Entry(d.from-1).Value) != nil {
		w.failed = true // that text would gain a line break
		return nil
	}
	return append([]Edit{replacing(end, end, string(d.margin)+d.text)}, w.closeBlockText(d.blockText, end, d.margin)...)
}

func (w *writer) replaceInBlock(d draft) []Edit {
	end := w.lineEnd(d.end)
	lines := w.commentsLeftBehind(d, end)
	switch {
	case len(d.entries) > 0:
		lines = append(lines, d.text)
	case d.to-d.from < d.container.Len():
	case d.container.Is(document.Map):
		lines = append(lines, "{}")
	default:
		lines = append(lines, "  []") // a list may be in line with its key, but brackets may not
	}
	if len(lines) > 0 {
		replacement := replacing(d.start, end, strings.Join(lines, string(d.margin)))
		return append([]Edit{replacement}, w.closeBlockText(d.blockText, end, d.margin)...)
	}
	indent, startsLine := w.indentBefore(d.start)
	if !startsLine { // after "- " the next entry moves up
		return []Edit{replacing(d.start, w.skipSpace(end), "")}
	}
	edits := []Edit{replacing(d.start-len(indent), w.nextLine(end), "")}
	if d.from > 0 && end < len(w.Text) {
		edits = append(edits, w.closeBlockText(lastBlockText(d.container.Entry(d.from-1).Value), end, d.margin)...)
	}
	return edits
}

// closeBlockText keeps the blank lines and the comment that follow lineEnd from becoming part of
// block text that is now directly above them.
func (w *writer) closeBlockText(blockText *document.Node, lineEnd int, m margin) []Edit {
	if blockText == nil {
		return nil
	}
	if lineEnd == len(w.Text) {
		return []Edit{replacing(lineEnd, lineEnd, m.lineBreak())}
	}
	start := w.nextLine(lineEnd)
	end := w.skipSpace(start)
	indent, _ := w.indentBefore(end)
	blankLines := strings.NewReplacer(" ", "", "\t", "").Replace(w.Text[start:end])
	if w.keepsBlankLines(blockText) {
		blankLines = ""
	}
	if text := blankLines + indent[:min(len(indent), len(m.indent()))]; text != w.Text[start:end] {
		return []Edit{replacing(start, end, text)}
	}
	return nil
}
