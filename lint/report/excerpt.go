package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"xmcplint/lint"
	"xmcplint/mapper/wording"
)

// How many bytes of a long line are shown: before the span, of it, and in all.
const (
	shownBefore = 40
	shownSpan   = 60
	shownLine   = 140
)

// excerpt writes the lines of one finding behind a gutter of line numbers.
type excerpt struct {
	w        Writer
	palette  Palette
	gutter   string
	lastFile string
	lastLine int
}

func newExcerpt(w Writer, palette Palette, f *lint.Finding) *excerpt {
	highest := f.At.Start.Line
	for _, related := range f.Related {
		highest = max(highest, related.At.Start.Line)
	}
	for _, suggestion := range f.Suggestions {
		highest = max(highest, suggestion.Lines[len(suggestion.Lines)-1].Start.Line)
	}
	return &excerpt{w: w, palette: palette, gutter: strings.Repeat(" ", len(strconv.Itoa(highest)))}
}

func (e *excerpt) place(arrow string, place lint.Place, marker string, paint func(string) string) {
	at, bar := place.At, e.palette.frame("|")
	line, hasText := at.Start.Line, !at.NoText
	if at.File != e.lastFile {
		fmt.Fprintf(e.w, "%s%s %s\n", e.gutter, e.palette.frame(arrow), Text(at.String()))
		if hasText {
			fmt.Fprintf(e.w, "%s %s\n", e.gutter, bar)
		}
	} else if hasText && line != e.lastLine+1 && line != e.lastLine {
		fmt.Fprintln(e.w, e.palette.frame("..."))
	}
	e.lastFile, e.lastLine = at.File, line
	if !hasText {
		return
	}
	e.line(at, "|")
	before, marked, _ := Window(at)
	markers := strings.Repeat(marker, max(width(Text(marked)), 1))
	underline := paint(strings.TrimSpace(markers + " " + Text(place.Label)))
	fmt.Fprintf(e.w, "%s %s %s%s\n", e.gutter, bar, strings.Repeat(" ", width(Text(before))), underline)
}

func (e *excerpt) line(at lint.Location, bar string) {
	before, marked, after := Window(at)
	number := strconv.Itoa(at.Start.Line)
	fmt.Fprintf(e.w, "%s%s %s %s\n",
		e.gutter[len(number):], e.palette.frame(number), e.palette.frame(bar), Text(before+marked+after))
}

// suggestion writes corrected lines, with a + in place of the bar.
func (e *excerpt) suggestion(s lint.Suggestion, isAlternative bool) {
	heading := "|"
	if isAlternative {
		heading = "= or:"
	}
	fmt.Fprintf(e.w, "%s %s\n", e.gutter, e.palette.frame(heading))
	if s.Above != nil {
		e.line(*s.Above, "|")
	}
	for _, at := range s.Lines {
		e.line(at, "+")
	}
	if s.More > 0 {
		fmt.Fprintf(e.w, "%s %s (and %s)\n", e.gutter, e.palette.frame("+"), wording.Count(s.More, "more line"))
	}
}

func (e *excerpt) note(label, text string) {
	fmt.Fprintf(e.w, "%s %s %s: %s\n", e.gutter, e.palette.frame("="), e.palette.bold(label), Text(text))
}

// Window cuts a location's line into what is before, in and after it, and keeps a long line short.
func Window(at lint.Location) (before, marked, after string) {
	line := at.Line
	characterStart := func(offset int) int {
		for offset > 0 && offset < len(line) && !utf8.RuneStart(line[offset]) {
			offset--
		}
		return offset
	}
	start, end := characterStart(at.LineOffset), characterStart(min(at.LineOffset+at.Length, len(line)))
	from, to := 0, len(line)
	if len(line) > shownLine {
		end, from = characterStart(min(end, start+shownSpan)), characterStart(max(0, start-shownBefore))
		to = characterStart(min(to, from+shownLine))
	}
	masked := MaskCredentials(line)
	before, marked, after = masked[from:start], masked[start:end], masked[end:to]
	if from > 0 {
		before = "..." + before
	}
	if to < len(line) {
		after += "..."
	}
	return before, marked, after
}

func width(text string) int {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return len(text)
	}
	return runewidth.StringWidth(text)
}
