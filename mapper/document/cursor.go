package document

import (
	"strings"
	"unicode/utf8"
)

// cursor turns the YAML library's lines and columns into byte offsets. Nodes
// come in text order, so it passes over the text once.
type cursor struct {
	text                            string
	offset, lineStart, line, column int
	onlyNewlines                    bool
}

// The library counts all of these as line ends.
const yamlLineEnds = "\n\r\u0085\u2028\u2029"

func newCursor(text string) cursor {
	return cursor{text: text, line: 1, column: 1, onlyNewlines: hasOnlyNewlines(text)}
}

// hasOnlyNewlines reports whether every line ends in LF or CRLF.
func hasOnlyNewlines(text string) bool {
	return (!strings.Contains(text, "\r") || strings.Count(text, "\r") == strings.Count(text, "\r\n")) &&
		!strings.Contains(text, "\u0085") && !strings.Contains(text, "\u2028") && !strings.Contains(text, "\u2029")
}

func (c *cursor) seek(line, column int) int {
	for c.line < line && c.offset < len(c.text) {
		c.nextLine()
	}
	if column < c.column {
		c.offset, c.column = c.lineStart, 1
	}
	for ; c.column < column && c.offset < len(c.text); c.column++ {
		c.offset++
		for c.offset < len(c.text) && !utf8.RuneStart(c.text[c.offset]) {
			c.offset++
		}
	}
	return c.offset
}

func (c *cursor) nextLine() {
	rest := c.text[c.offset:]
	var end int
	if c.onlyNewlines {
		end = strings.IndexByte(rest, '\n')
	} else {
		end = strings.IndexAny(rest, yamlLineEnds)
	}
	switch {
	case end < 0:
		c.offset = len(c.text)
	case strings.HasPrefix(rest[end:], "\r\n"):
		c.offset += end + 2
	default:
		_, width := utf8.DecodeRuneInString(rest[end:])
		c.offset += end + width
	}
	c.lineStart, c.line, c.column = c.offset, c.line+1, 1
}
