package fold

import (
	"strings"
	"unicode"

	"xmcplint/mapper/document"
)

// join adds strings and integers, and keeps track of where each piece is written.
func (m *Machine) join(at document.Span, pieces ...*Value) *Value {
	joined := &Value{Kind: String, At: at}
	var text strings.Builder
	for _, piece := range pieces {
		if piece.Kind != String && !piece.isInteger() || !m.spend(1+len(piece.Text)/bytesPerStep+len(piece.runs), at) {
			return m.lose(at, pieces...)
		}
		if len(piece.runs) == 0 {
			joined.runs = append(joined.runs, run{text.Len(), piece.At})
		}
		for _, r := range piece.runs {
			joined.runs = append(joined.runs, run{text.Len() + r.offset, r.at})
		}
		text.WriteString(piece.Text)
	}
	joined.Text = text.String()
	return joined
}

// add follows + where one side is a string.
func (m *Machine) add(left, right *Value, at document.Span) *Value {
	if left.Kind != String && right.Kind != String {
		return m.lose(at, left, right)
	}
	return m.join(at, left, right)
}

func (m *Machine) joinWith(separator, list *Value, at document.Span) *Value {
	var pieces []*Value
	for _, item := range list.Items {
		pieces = append(pieces, separator, item)
	}
	return m.join(at, pieces[min(1, len(pieces)):]...)
}

// trim follows strip() and trim(). It returns nil if the text has a character on which the languages may differ.
func (m *Machine) trim(call *Call) *Value {
	isUnusual := func(c rune) bool { return !unicode.IsPrint(c) && !strings.ContainsRune("\t\r\n", c) }
	text := call.Receiver
	if len(call.all()) > 0 || !m.spend(len(text.Text)/bytesPerStep, call.At) || strings.ContainsFunc(text.Text, isUnusual) {
		return nil
	}
	return NewText(strings.TrimSpace(text.Text), text.At)
}

// Dedent removes the indentation that all lines share, as Python's textwrap.dedent does.
func Dedent(text string) string {
	lines := strings.Split(text, "\n")
	shared, isFirst := "", true
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		if content == "" {
			lines[i] = ""
			continue
		}
		if isFirst {
			shared, isFirst = line[:len(line)-len(content)], false
		}
		for !strings.HasPrefix(line, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return strings.Join(mapped(lines, func(line string) string { return strings.TrimPrefix(line, shared) }), "\n")
}
