package document

import (
	"bytes"
	"io"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Source is the text of one file. It is safe for concurrent use.
type Source struct {
	Name string
	// Text is UTF-8 with no byte-order mark. Line ends are as saved.
	Text string
	// NotUnicode is the offset of the first byte that was not UTF-8, or -1.
	// Text has U+FFFD in its place.
	NotUnicode int
	// Secret is set on a file that may hold credentials. No report shows its text.
	Secret bool
	// Origin is set on generated text, such as a bundle. It returns where a span of it comes from.
	Origin func(Span) Span

	linesOnce, blocksOnce sync.Once
	lineStarts            []int
	blockChars            []int // characters before each block
}

// Columns are counted block by block, so that they stay cheap on a minified file.
const blockSize = 1024

// NewSource decodes content: UTF-8, or UTF-16 with a byte-order mark.
func NewSource(name string, content []byte) *Source {
	var text strings.Builder
	text.Grow(len(content))
	// Neither end can fail, and the decoder replaces what it can't read.
	_, _ = io.Copy(&text, transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(transform.Nop)))
	return SourceOf(name, text.String())
}

// SourceOf takes text that is decoded already.
func SourceOf(name, text string) *Source {
	source := &Source{Name: name, Text: text, NotUnicode: -1}
	if !utf8.ValidString(source.Text) {
		source.NotUnicode = strings.IndexRune(source.Text, utf8.RuneError)
		source.Text = strings.ToValidUTF8(source.Text, string(utf8.RuneError))
	}
	return source
}

// Span is a range of bytes in a source's text. The zero Span is nowhere.
type Span struct {
	Source     *Source
	Start, End int
}

// Position is a place as people name it. Both numbers count from 1, the column in characters.
type Position struct{ Line, Column int }

// Position returns where the span starts.
func (s Span) Position() Position { return s.Source.Position(s.Start) }

// EndPosition returns the place just after the span.
func (s Span) EndPosition() Position { return s.Source.Position(s.End) }

// Range returns the span from start to end, kept within the text.
func (s *Source) Range(start, end int) Span {
	return Span{s, min(start, len(s.Text)), min(end, len(s.Text))}
}

// Position returns the line and column of a byte offset.
func (s *Source) Position(offset int) Position {
	s.IndexLines()
	line := sort.SearchInts(s.lineStarts, offset+1)
	start := s.lineStarts[line-1]
	if offset-start <= blockSize {
		return Position{line, countChars(s.Text[start:offset]) + 1}
	}
	return Position{line, s.charsBefore(offset) - s.charsBefore(start) + 1}
}

// Line returns the span of a line without its line end. Lines past the last are empty.
func (s *Source) Line(number int) Span {
	s.IndexLines()
	if number > len(s.lineStarts) {
		return Span{s, len(s.Text), len(s.Text)}
	}
	start, end := s.lineStarts[number-1], len(s.Text)
	if number < len(s.lineStarts) {
		end = s.lineStarts[number]
	}
	return Span{s, start, start + len(strings.TrimRight(s.Text[start:end], "\r\n"))}
}

// IndexLines finds where the lines start, ahead of the first call that needs them.
func (s *Source) IndexLines() { s.linesOnce.Do(s.findLineStarts) }

func (s *Source) findLineStarts() {
	lineEnd := "\n"
	if !strings.Contains(s.Text, lineEnd) {
		lineEnd = "\r"
	}
	s.lineStarts = make([]int, 0, strings.Count(s.Text, lineEnd)+1)
	start := 0
	for line := range strings.SplitSeq(s.Text, lineEnd) {
		s.lineStarts = append(s.lineStarts, start)
		start += len(line) + 1
	}
}

func (s *Source) countBlocks() {
	chars := 0
	for start := 0; start <= len(s.Text); start += blockSize {
		s.blockChars = append(s.blockChars, chars)
		chars += countChars(s.Text[start:min(start+blockSize, len(s.Text))])
	}
}

func (s *Source) charsBefore(offset int) int {
	s.blocksOnce.Do(s.countBlocks)
	block := offset / blockSize
	return s.blockChars[block] + countChars(s.Text[block*blockSize:offset])
}

// countChars counts first bytes, so a character that a block cuts in two counts once.
func countChars(text string) int {
	chars := 0
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			chars++
		}
	}
	return chars
}

// Original returns the place that a span of generated text comes from. Any other span is returned as it is.
func (s Span) Original() Span {
	if s.Source == nil || s.Source.Origin == nil {
		return s
	}
	return s.Source.Origin(s)
}
