package lint

import (
	"strconv"
	"strings"

	"xmcplint/mapper/document"
)

// Location is a span as plain data. It keeps none of its file in memory but its own line.
type Location struct {
	File       string
	Start, End document.Position
	// Offset and Length are in bytes of the decoded text.
	Offset, Length int

	// Line is the line that it starts on, or the nearby part of a very long one. It starts there at LineOffset.
	Line       string
	LineOffset int
	// NoText is set where the file is empty or may hold secrets. Line is then empty.
	NoText bool
}

// This much of a long line is kept on each side: what is shown, and the rest of any URL with a credential in it.
const lineContext = 700

// Locate returns the location of a span. For one in a bundle, that is in its source.
func Locate(span document.Span) Location {
	span = span.Original()
	source := span.Source
	at := Location{File: source.Name, Start: span.Position(), End: span.EndPosition()}
	at.Offset, at.Length, at.NoText = span.Start, span.End-span.Start, source.Secret || source.Text == ""
	if !at.NoText {
		line := source.Line(at.Start.Line)
		start := min(span.Start, line.End)
		from := max(line.Start, start-lineContext)
		at.Line, at.LineOffset = strings.Clone(source.Text[from:min(line.End, start+lineContext)]), start-from
	}
	return at
}

// String returns "file:line:column".
func (l Location) String() string {
	return l.File + ":" + strconv.Itoa(l.Start.Line) + ":" + strconv.Itoa(l.Start.Column)
}

// Place is a location, with a label if it needs one.
type Place struct {
	At    Location
	Label string
}

// Reference is a $ref on the way from an operation to a finding.
type Reference struct {
	Pointer string
	At      Location
}
