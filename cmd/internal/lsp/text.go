package lsp

import (
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/aymanbagabas/go-udiff"
)

const byteOrderMark = "\uFEFF"

// text converts between byte offsets and the protocol's positions. It doesn't use the lines of a document.Source,
// because in the protocol every LF, CRLF and lone CR ends a line.
type text struct {
	// content has no byte-order mark, as in a document.Source.
	content string
	// prefix is the byte-order mark, if the editor sent one. It counts as a character of the first line.
	prefix     string
	lineStarts []int
	// wide lists the characters of more than one byte, so that a position on a long line is cheap.
	wide []wideCharacter
}

type wideCharacter struct {
	offset int
	// excess is the bytes minus the UTF-16 units of the content, up to and including this character.
	excess int
}

func newText(sent string) *text {
	content := strings.TrimPrefix(sent, byteOrderMark)
	t := &text{content: content, prefix: sent[:len(sent)-len(content)], lineStarts: []int{0}}
	excess := 0
	for i, r := range content {
		switch {
		case r == '\n', r == '\r' && !strings.HasPrefix(content[i:], "\r\n"):
			t.lineStarts = append(t.lineStarts, i+1)
		case r >= 0x80:
			excess += len(string(r)) - utf16.RuneLen(r)
			t.wide = append(t.wide, wideCharacter{i, excess})
		}
	}
	return t
}

// line returns the offsets of a line without its line end. Lines after the last are empty.
func (t *text) line(number uinteger) (start, end int) {
	if int(number) >= len(t.lineStarts) {
		return len(t.content), len(t.content)
	}
	start, end = t.lineStarts[number], len(t.content)
	if int(number)+1 < len(t.lineStarts) {
		end = t.lineStarts[number+1]
	}
	return start, start + len(strings.TrimRight(t.content[start:end], "\r\n"))
}

// firstColumn is the position of a line's first byte of content.
func (t *text) firstColumn(line uinteger) uinteger {
	if line == 0 && t.prefix != "" {
		return 1
	}
	return 0
}

func (t *text) unitsBefore(offset int) int {
	count := sort.Search(len(t.wide), func(i int) bool { return t.wide[i].offset >= offset })
	if count == 0 {
		return offset
	}
	return offset - t.wide[count-1].excess
}

func (t *text) positionOf(offset int) position {
	line := uinteger(sort.SearchInts(t.lineStarts, offset+1) - 1)
	return position{line, t.firstColumn(line) + uinteger(t.unitsBefore(offset)-t.unitsBefore(t.lineStarts[line]))}
}

func (t *text) rangeOf(start, end int) textRange {
	return textRange{t.positionOf(start), t.positionOf(end)}
}

// offsetOf moves a position after the end of its line back to that end, as the protocol says.
func (t *text) offsetOf(at position) int {
	start, end := t.line(at.Line)
	column := t.firstColumn(at.Line)
	for i, r := range t.content[start:end] {
		if column >= at.Character {
			return start + i
		}
		column += uinteger(utf16.RuneLen(r))
	}
	return end
}

// replace returns the text after an edit.
func (t *text) replace(replaced textRange, with string) *text {
	sent := t.prefix + t.content
	offsetInSent := func(at position) int {
		if at == (position{}) {
			return 0
		}
		return len(t.prefix) + t.offsetOf(at)
	}
	start := offsetInSent(replaced.Start)
	return newText(sent[:start] + with + sent[max(start, offsetInSent(replaced.End)):])
}

// editsTo replaces only the lines that change, so that the editor keeps the cursor and its folds.
func (t *text) editsTo(content string) []textEdit {
	edits := []textEdit{}
	for _, e := range udiff.Lines(t.content, content) {
		edits = append(edits, textEdit{t.rangeOf(e.Start, e.End), e.New})
	}
	return edits
}
