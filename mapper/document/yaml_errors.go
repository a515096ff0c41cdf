package document

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"xmcplint/mapper/wording"
)

// yamlFailure is where the YAML library stopped. Its methods work out what the author did there.
type yamlFailure struct {
	doc *Document
	// offset is where the library noticed the problem, and opened where the construct that it was reading starts.
	offset, opened int
}

// explanation turns a failure into an error.
type explanation func(yamlFailure) *SyntaxError

// explanationOf is the only place that depends on the library's wording, since its errors have no codes.
func explanationOf(message string) explanation {
	for _, known := range []struct {
		words   string
		explain explanation
	}{
		// This one is first, because it includes the author's name for the anchor.
		{"unknown anchor", says("text that starts with * is an alias, and no anchor above has this name",
			"put the text in quotes, or define the anchor before its first use")},
		{"max depth", func(f yamlFailure) *SyntaxError { return f.doc.depthError(f.offset) }},
		{"mapping values are not allowed", yamlFailure.unexpectedColon},
		{"did not find expected key", yamlFailure.unexpectedEntry},
		{"did not find expected '-'", yamlFailure.unexpectedEntry},
		{"<document start>", yamlFailure.unexpectedEntry},
		{"could not find expected ':'", yamlFailure.lineWithoutKey},
		{"cannot start any token", yamlFailure.reservedCharacter},
		{"tab", yamlFailure.tab},
		{"control characters", says("the text contains an invisible control character", "remove it")},
		{"Unicode character escape", yamlFailure.unicodeEscape},
		{"escape character", yamlFailure.unknownEscape},
		{"hexadecimal", yamlFailure.unknownEscape},
		{"end of stream", yamlFailure.unclosedQuote},
		{"document indicator", yamlFailure.unclosedQuote},
		{"expected ',' or", yamlFailure.unclosedBracket},
		{"node content", says("a value is missing here", "remove the extra comma or bracket, or put the text in quotes")},
		{"sequence entries are not allowed", says(`a "- " follows a key on the same line`,
			"start the list on the next line, or put the text in quotes")},
		{"mapping keys are not allowed", says(`the text starts with "? "`, "put the text in quotes")},
		{"alphabetic or numeric", says("text that starts with * or & must be the name of an anchor", "put the text in quotes")},
		{"comment or line break", says("text follows a | or > on the same line",
			"start the text on the next line, or put all of it in quotes")},
		{"without preceding whitespace", says("a # follows the value without a space", "add a space before the #")},
		{" tag", says("text that starts with ! is a YAML tag, and this one is not valid", "put the text in quotes")},
	} {
		if strings.Contains(message, known.words) {
			return known.explain
		}
	}
	return says(message, "check the indentation, colons and quotes of this line and the one above")
}

func says(problem, help string) explanation {
	return func(f yamlFailure) *SyntaxError { return f.errorAt(f.offset, problem, help) }
}

func (d *Document) explainYAML(err error) *SyntaxError {
	if errors.Is(err, io.EOF) {
		return d.emptyError()
	}
	if conflict := d.mergeConflict(); conflict != nil {
		return conflict
	}
	load := &yaml.LoadError{Message: err.Error()}
	errors.As(err, &load)
	f := yamlFailure{doc: d, offset: d.offsetOf(load.Mark)}
	f.opened = f.offset
	if load.ContextMark.Line > 0 {
		f.opened = d.offsetOf(load.ContextMark)
	}
	return explanationOf(load.Message)(f)
}

func (d *Document) offsetOf(mark yaml.Mark) int {
	if mark.Line == 0 { // the reader stage knows only bytes
		return min(mark.Index, len(d.Text))
	}
	position := newCursor(d.Text)
	return position.seek(mark.Line, mark.Column)
}

func (f yamlFailure) errorAt(offset int, problem, help string) *SyntaxError {
	return f.doc.syntaxError(Malformed, offset, "invalid YAML: "+problem, help)
}

func (f yamlFailure) character() rune {
	r, _ := utf8.DecodeRuneInString(f.doc.Text[f.offset:])
	return r
}

func (f yamlFailure) tab() *SyntaxError {
	return f.errorAt(f.offset, "this line is indented with a tab", "replace the tab with spaces")
}

func (f yamlFailure) reservedCharacter() *SyntaxError {
	if f.character() == '\t' {
		return f.tab()
	}
	return f.errorAt(f.offset, fmt.Sprintf("unquoted text can't start with %c", f.character()), "put the text in quotes")
}

func (f yamlFailure) unicodeEscape() *SyntaxError {
	if !regexp.MustCompile(`\A(?i)d[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}`).MatchString(f.doc.Text[f.offset:]) {
		return f.errorAt(f.offset, "this escape is not a Unicode character",
			"in a pattern, use single quotes so that the escape stays text")
	}
	return f.doc.syntaxError(Dialect, f.offset, `a character is written as a pair of \u surrogates, which YAML doesn't allow`,
		`write the character itself, or one \U escape`)
}

func (f yamlFailure) unknownEscape() *SyntaxError {
	backslash := max(strings.LastIndexByte(f.doc.Text[:min(f.offset+1, len(f.doc.Text))], '\\'), 0)
	return f.errorAt(backslash, "inside double quotes a backslash starts an escape, and this one is not valid",
		`use single quotes, or write \\ for the backslash`)
}

func (f yamlFailure) unclosedQuote() *SyntaxError {
	return f.errorAt(f.opened, "this quote is never closed", "add the closing quote at the end of the text")
}

func (f yamlFailure) unclosedBracket() *SyntaxError {
	bracket := wording.Quote(f.doc.Text[f.opened:min(f.opened+1, len(f.doc.Text))])
	err := f.errorAt(f.offset, "a comma is missing here, or the "+bracket+" before it is not closed",
		"add the comma or the closing bracket; text that contains [ ] or { } needs quotes")
	if f.doc.Position(f.opened).Line != f.doc.Position(f.offset).Line {
		err.Opened = f.doc.Range(f.opened, f.opened)
	}
	return err
}
