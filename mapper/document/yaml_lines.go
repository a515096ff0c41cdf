package document

import (
	"strings"

	"xmcplint/mapper/wording"
)

// YAMLLine is a line of block YAML as it looks to its author. It is used only to explain mistakes.
type YAMLLine struct {
	// Indent counts the leading spaces, and Column also any "- " after them.
	Indent, Column int
	// Key is empty where the line has none. Then Value is all of its text. A comment is no value.
	Key, Value string
	// ValueColumn counts the bytes before the value.
	ValueColumn int
}

// ReadYAMLLine looks at one line, without its line end.
func ReadYAMLLine(text string) YAMLLine {
	rest := strings.TrimLeft(text, " ")
	line := YAMLLine{Indent: len(text) - len(rest)}
	for rest == "-" || strings.HasPrefix(rest, "- ") {
		rest = strings.TrimLeft(rest[1:], " ")
	}
	line.Column = len(text) - len(rest)
	if colon := keyLength(rest); colon > 0 {
		line.Key, rest = strings.Trim(rest[:colon], "\"' \t"), strings.TrimLeft(rest[colon+1:], " \t")
	}
	line.ValueColumn = len(text) - len(rest)
	if value := strings.TrimSpace(rest); !strings.HasPrefix(value, "#") {
		line.Value = value
	}
	return line
}

// IsItem reports whether the line starts a list item.
func (l YAMLLine) IsItem() bool { return l.Column > l.Indent }

// IsBlank reports whether the line is empty or only a comment.
func (l YAMLLine) IsBlank() bool { return !l.IsItem() && l.Key == "" && l.Value == "" }

// yamlLine is a line at its place in the document.
type yamlLine struct {
	YAMLLine
	// number is 0 for a line that doesn't exist.
	number, start, valueAt int
}

func (d *Document) lineAt(offset int) yamlLine { return d.yamlLine(d.Position(offset).Line) }

func (d *Document) yamlLine(number int) yamlLine {
	span := d.Line(number)
	line := ReadYAMLLine(d.Text[span.Start:span.End])
	return yamlLine{line, number, span.Start, span.Start + line.ValueColumn}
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
		if above := d.yamlLine(number); !above.IsBlank() {
			return above
		}
	}
	return yamlLine{}
}

// HasPlainKey tells a key from a sentence that contains a colon.
func (l YAMLLine) HasPlainKey() bool { return l.Key != "" && !strings.Contains(l.Key, " ") }

func (l yamlLine) contentAt() int { return l.start + l.Indent }

// name names the line's first entry in a message.
func (l yamlLine) name() string {
	if l.IsItem() {
		return "the list item"
	}
	return "the key " + wording.Quote(l.Key)
}
