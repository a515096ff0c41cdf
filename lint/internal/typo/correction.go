package typo

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"xmcplint/mapper/document"
)

// Correction is a change to some lines. It neither adds nor removes one.
type Correction struct {
	// Cause says what is wrong if this is the right correction, and Advice what to do.
	Cause, Advice string
	// Destination says where lines end up that it moves, as in `inside "paths"`.
	Destination string
	// Entries counts the keys or items that it moves, without what is inside them.
	Entries int
	// Key is the key that it is about, if there is one.
	Key string

	kind correctionKind
	// The lines are those from index first up to, but not including, index end.
	first, end int
	// shift is the number of spaces to add, or to remove if it is negative.
	shift int
	// width is that of a tab, or of a list item's "- ".
	width int
	// text replaces old, which starts this many bytes after the line's indentation.
	old, text string
	column    int

	// cost is how unlikely the mistake is that this would undo.
	cost int
}

type correctionKind uint8

const (
	reindent correctionKind = iota
	expandTabs
	fillInDash // in the place of spaces
	insertDash
	respell
	addSpaceAfterColon
	addSpaceAfterDash
	addColon
	replaceWideColon
	replaceEquals
	cleanLineEnd
	addBracket
	addQuotes
	quoteText
	keepBackslashes
	replacePasted
	removeFence
)

func (c Correction) covers(index int) bool { return index >= c.first && index < c.end }

// apply returns a line that the correction covers, corrected.
func (c Correction) apply(text string) string {
	rest := strings.TrimLeft(text, " ")
	indent := len(text) - len(rest)
	switch c.kind {
	case reindent:
		if text == "" {
			return text
		}
		return strings.Repeat(" ", max(indent+c.shift, 0)) + rest
	case expandTabs:
		rest = strings.TrimLeft(text, " \t")
		return strings.ReplaceAll(text[:len(text)-len(rest)], "\t", strings.Repeat(" ", c.width)) + rest
	case fillInDash:
		return text[:max(indent-c.width, 0)] + "-" + strings.Repeat(" ", c.width-1) + rest
	case insertDash:
		return text[:indent] + "-" + strings.Repeat(" ", c.width-1) + rest
	}
	at := indent + c.column
	if at > len(text) || !strings.HasPrefix(text[at:], c.old) {
		return text
	}
	return text[:at] + c.text + text[at+len(c.old):]
}

// Change replaces a span that is within one line.
type Change struct {
	document.Span
	Text string
}

// Changes returns what some corrections, one after the other, do to a text. There is one for each line that differs.
func Changes(source *document.Source, corrections ...Correction) []Change {
	corrected := map[int]string{}
	for _, c := range corrections {
		for index := c.first; index < c.end; index++ {
			text, isKnown := corrected[index]
			if !isKnown {
				span := source.Line(index + 1)
				text = source.Text[span.Start:span.End]
			}
			corrected[index] = c.apply(text)
		}
	}
	var changes []Change
	for _, index := range slices.Sorted(maps.Keys(corrected)) {
		span := source.Line(index + 1)
		if old := source.Text[span.Start:span.End]; old != corrected[index] {
			changes = append(changes, difference(span, old, corrected[index]))
		}
	}
	return changes
}

// difference leaves out the ASCII characters that both texts start and end with.
func difference(span document.Span, old, text string) Change {
	for old != "" && text != "" && old[len(old)-1] == text[len(text)-1] && old[len(old)-1] < utf8.RuneSelf {
		old, text, span.End = old[:len(old)-1], text[:len(text)-1], span.End-1
	}
	for old != "" && text != "" && old[0] == text[0] && old[0] < utf8.RuneSelf {
		old, text, span.Start = old[1:], text[1:], span.Start+1
	}
	return Change{span, text}
}

// Apply returns a text after some corrections.
func Apply(source *document.Source, corrections ...Correction) *document.Source {
	var text strings.Builder
	done := 0
	for _, change := range Changes(source, corrections...) {
		text.WriteString(source.Text[done:change.Start])
		text.WriteString(change.Text)
		done = change.End
	}
	text.WriteString(source.Text[done:])
	return document.SourceOf(source.Name, text.String())
}
