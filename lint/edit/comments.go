package edit

import (
	"strings"

	"xmcplint/mapper/document"
)

func (l layout) commentMark() byte {
	if l.Format == document.JSON {
		return '/'
	}
	return '#'
}

func (l layout) commentEnd(start int) int {
	if !strings.HasPrefix(l.Text[start:], "/*") {
		return l.lineEnd(start)
	}
	inside, _, _ := strings.Cut(l.Text[start+2:], "*/")
	return min(start+len(inside)+4, len(l.Text))
}

// commentEndsLine reports whether the rest of the line is a comment, perhaps after a comma.
func (l layout) commentEndsLine(offset int) bool {
	start := len(l.Text) - len(strings.TrimLeft(l.Text[offset:], ", \t"))
	return l.at(start) == l.commentMark() && l.commentEnd(start) == l.lineEnd(start)
}

// comments returns those between two offsets. It needs the nodes that are written there, since a
// comment mark inside a scalar starts no comment.
func (l layout) comments(start, end int, nodes ...*document.Node) []document.Span {
	if l.Format == document.JSON && len(l.Comments) == 0 && end < len(l.Text) && start > 0 {
		return nil // only comments around the root are not listed there
	}
	if strings.IndexByte(l.Text[start:end], l.commentMark()) < 0 {
		return nil
	}
	finder := commentFinder{layout: l, done: start}
	for _, n := range nodes {
		finder.visit(n)
	}
	finder.search(end)
	return finder.found
}

type commentFinder struct {
	layout
	done  int
	found []document.Span
}

func (f *commentFinder) visit(n *document.Node) {
	if n == nil || isMissing(n) || n.Shared() && n.Offset() < f.done { // the last is an alias
		return
	}
	f.search(n.Offset())
	if !n.IsContainer() {
		if n.Style == document.BlockText {
			f.search(f.lineEnd(n.Offset()))
		}
		f.done = f.scalarEnd(n)
		return
	}
	for i := range n.Len() {
		entry := n.Entry(i)
		f.visit(entry.Key)
		f.visit(entry.Value)
	}
	f.done = max(f.done, n.Offset()+1)
}

// search looks through text that holds no scalar.
func (f *commentFinder) search(end int) {
	for f.done < end {
		distance := strings.IndexByte(f.Text[f.done:end], f.commentMark())
		if distance < 0 {
			f.done = end
			return
		}
		start := f.done + distance
		f.done = f.commentEnd(start)
		f.found = append(f.found, f.Range(start, f.done))
	}
}

// commentsAbove returns where the comment lines directly above a member of a block map begin,
// or the offset of its key if there are none.
func (l layout) commentsAbove(at place) int {
	start, limit := l.entryStart(at.container, at.index), 0
	if at.index > 0 {
		limit = l.entryEnd(at.container, at.index-1)
	}
	for limit != unknown {
		if _, startsLine := l.indentBefore(start); !startsLine {
			break
		}
		above := l.skipSpace(l.lineStart(len(strings.TrimRight(l.Text[:start], whiteSpace))))
		if above < limit || above == start || l.at(above) != '#' {
			break
		}
		start = above
	}
	return start
}
