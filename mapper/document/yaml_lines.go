package document

import (
	"strings"

	"xmcplint/mapper/wording"
)

// yamlLine is a line of block YAML as it looks to its author. It is used only to explain errors.
type yamlLine struct {
	// number is 0 for a line that doesn't exist.
	number, start int
	// indent counts the leading spaces, and column also any "- " after them.
	indent, column int
	// key is empty where the line has none. Then value is all of its text.
	key, value string
	valueAt    int
}

func (d *Document) lineAt(offset int) yamlLine { return d.yamlLine(d.Position(offset).Line) }

func (d *Document) yamlLine(number int) yamlLine {
	span := d.Line(number)
	text := d.Text[span.Start:span.End]
	rest := strings.TrimLeft(text, " ")
	line := yamlLine{number: number, start: span.Start, indent: len(text) - len(rest)}
	for rest == "-" || strings.HasPrefix(rest, "- ") {
		rest = strings.TrimLeft(rest[1:], " ")
	}
	line.column = len(text) - len(rest)
	if colon := keyLength(rest); colon > 0 {
		line.key, rest = strings.Trim(rest[:colon], `"' `), strings.TrimLeft(rest[colon+1:], " \t")
	}
	line.valueAt = span.End - len(rest)
	if !strings.HasPrefix(rest, "#") {
		line.value = strings.TrimSpace(rest)
	}
	return line
}

// keyLength returns the index of the colon after a leading key, or -1.
func keyLength(text string) int {
	if text == "" || strings.ContainsAny(text[:1], "#[{") {
		return -1
	}
	from := 0
	if text[0] == '"' || text[0] == '\'' {
		from = quotedLength(text)
	}
	colon := strings.Index(strings.ReplaceAll(text[from:], "\t", " ")+" ", ": ")
	if colon < 0 {
		return -1
	}
	return from + colon
}

// lineAbove returns the nearest line above that is neither blank nor a comment.
func (d *Document) lineAbove(line yamlLine) yamlLine {
	for number := line.number - 1; number > 0; number-- {
		if above := d.yamlLine(number); above.isItem() || above.key != "" || above.value != "" {
			return above
		}
	}
	return yamlLine{}
}

func (l yamlLine) isItem() bool { return l.column > l.indent }

// hasPlainKey tells a key from a sentence that contains a colon.
func (l yamlLine) hasPlainKey() bool { return l.key != "" && !strings.Contains(l.key, " ") }

func (l yamlLine) contentAt() int { return l.start + l.indent }

// keyName names the line's key in a message.
func (l yamlLine) keyName() string {
	if l.key == "" {
		return "the text"
	}
	return "the key " + wording.Quote(l.key)
}

// name names the line's first entry in a message.
func (l yamlLine) name() string {
	if l.isItem() {
		return "the list item"
	}
	return l.keyName()
}

// level is a depth of indentation that is in use above a line.
type level struct {
	indent int
	isList bool
	// line is the nearest one on this level.
	line yamlLine
}

func (l level) name() string {
	if l.isList {
		return l.line.name()
	}
	return l.line.keyName()
}

// levelsAround returns the open levels that are nearest to a line's indentation: the
// last that is deeper, and the first that is not. One that doesn't exist has no line.
func (d *Document) levelsAround(line yamlLine) (deeper, outer level) {
	for above := d.lineAbove(line); above.number > 0; above = d.lineAbove(above) {
		var levels []level
		if above.key != "" {
			levels = append(levels, level{above.column, false, above})
		}
		if above.isItem() {
			levels = append(levels, level{above.indent, true, above})
		}
		for _, l := range levels {
			if l.indent <= line.indent {
				return deeper, l
			}
			if deeper.line.number == 0 || l.indent < deeper.indent {
				deeper = l
			}
		}
	}
	return deeper, level{}
}
