package edit

import (
	"strings"

	"xmcplint/mapper/document"
)

const whiteSpace = " \t\r\n"

// layout answers questions about a document's text. It reads only as far as it
// must, since a minified document is one very long line.
type layout struct{ *document.Document }

// indentBefore returns the white space before offset, and whether that reaches back to the line's start.
func (l layout) indentBefore(offset int) (indent string, startsLine bool) {
	before := strings.TrimRight(l.Text[:offset], " \t")
	return l.Text[len(before):offset], before == "" || strings.ContainsAny(before[len(before)-1:], "\r\n")
}

func (l layout) lineStart(offset int) int { return strings.LastIndexAny(l.Text[:offset], "\r\n") + 1 }

// blockIndent returns the spaces that line up with an entry of a block map or list, also after "- ".
func (l layout) blockIndent(offset int) string {
	return strings.Repeat(" ", offset-l.lineStart(offset))
}

// lineEnd returns where the line's break begins, or the end of the text.
func (l layout) lineEnd(offset int) int {
	length := strings.IndexAny(l.Text[offset:], "\r\n")
	if length < 0 {
		return len(l.Text)
	}
	return offset + length
}

// nextLine returns where the line after offset's begins, or the end of the text.
func (l layout) nextLine(offset int) int {
	end := l.lineEnd(offset)
	return min(end+len(l.lineBreak(end)), len(l.Text))
}

// lineBreak returns the break that ends offset's line or, on the last line, the one before.
func (l layout) lineBreak(offset int) string {
	at := l.lineEnd(offset)
	if at == len(l.Text) {
		at = strings.LastIndexAny(l.Text, "\r\n")
	}
	switch {
	case at < 0:
		return "\n"
	case strings.HasPrefix(l.Text[at:], "\r\n") || strings.HasSuffix(l.Text[:at+1], "\r\n"):
		return "\r\n"
	}
	return l.Text[at : at+1]
}

// at returns the byte at offset, or 0 past the end.
func (l layout) at(offset int) byte {
	if offset >= len(l.Text) {
		return 0
	}
	return l.Text[offset]
}

func (l layout) skipSpace(offset int) int {
	return len(l.Text) - len(strings.TrimLeft(l.Text[offset:], whiteSpace))
}

// nextToken skips white space and comments.
func (l layout) nextToken(offset int) int {
	offset = l.skipSpace(offset)
	for l.at(offset) == l.commentMark() {
		offset = l.skipSpace(l.commentEnd(offset))
	}
	return offset
}

// after skips to the token that follows one optional punctuation mark.
func (l layout) after(mark byte, offset int) int {
	offset = l.nextToken(offset)
	if l.at(offset) == mark {
		return l.nextToken(offset + 1)
	}
	return offset
}

// indentUnit returns one level of the document's indentation.
func (l layout) indentUnit() string {
	for key, value := range l.Root.Members() {
		if l.Root.Style != document.Flow {
			if !value.Is(document.Map) || value.Style == document.Flow || value.Shared() {
				continue
			}
			key = value
		}
		if indent, startsLine := l.indentBefore(key.Offset()); startsLine && indent != "" {
			return indent
		}
		break
	}
	return "  "
}

// isMinified reports whether the document is JSON with no space after its first colon.
func (l layout) isMinified() bool {
	if !isJSON(l.Document) || l.Root.Len() == 0 {
		return false
	}
	first := l.Root.Entry(0)
	return first.Key != nil && first.Value.Offset() == l.Span(first.Key).End+1
}
