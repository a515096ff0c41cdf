package tokens

import (
	"fmt"
	"strings"

	"xmcplint/mapper/document"
)

// Limits on one file. Larger files are bundles or generated code, and the lexers are slow.
const (
	MaxBytes = 512 << 10
	maxDepth = 200
)

// Scan returns the tokens of a file, without its comments.
func Scan(source *document.Source, language Language) (List, *document.SyntaxError) {
	if len(source.Text) > MaxBytes {
		return nil, &document.SyntaxError{At: source.Range(0, 0), Message: fmt.Sprintf("it is larger than %d KiB", MaxBytes>>10)}
	}
	text := source.Text
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return (&reader{source: source, text: text, language: language}).read(0, len(text))
}

// lexeme is a name, a number, a whole string literal, one character of a symbol, or a C# directive.
type lexeme struct {
	kind       Kind
	start, end int
	// continuesLine is set after a backslash at the end of a Python line.
	continuesLine, isDirective bool
}

// reader nests the lexemes of a file, or of an expression inside a string.
type reader struct {
	source   *document.Source
	text     string
	language Language
	// stringDepth is the number of strings around the text that is read.
	stringDepth int

	lexemes []lexeme
	// previousEnd is the end of the last token.
	previousEnd int
	depth       int
	// section is the innermost #if, and outerSections are the ones to go back to.
	section       section
	outerSections []section
	err           *document.SyntaxError
}

func (r *reader) read(start, end int) (List, *document.SyntaxError) {
	r.lex(start, end)
	list := r.list(start, "")
	if r.err != nil {
		return nil, r.err
	}
	return list, nil
}

func (r *reader) fail(offset int, message string) {
	if r.err == nil {
		r.err = &document.SyntaxError{At: r.source.Range(offset, offset+1), Message: message}
	}
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// list reads the tokens up to a closing bracket, or to the end if closer is empty.
func (r *reader) list(opened int, closer string) List {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > maxDepth {
		r.fail(opened, fmt.Sprintf("its brackets are nested more than %d deep", maxDepth))
	}
	var list List
	for r.err == nil && len(r.lexemes) > 0 {
		next := r.lexemes[0]
		r.lexemes = r.lexemes[1:]
		switch text := r.text[next.start:next.end]; {
		case next.isDirective:
			r.directive(next)
		case r.section.isSkipped:
		case text == closer:
			r.previousEnd = next.end
			return list
		case text == ")" || text == "]" || text == "}":
			r.fail(next.start, "a closing bracket has no matching opening bracket")
		default:
			list = r.groupTypeArguments(append(list, r.token(next)))
		}
	}
	if closer != "" {
		r.fail(opened, "a bracket is never closed")
	}
	return list
}

var operators = [...]string{"===", "!==", "...", "??=", "||=", "&&=", "=>", "==", "!=", "<=", ">=", "+=", "-=", "*=",
	"/=", "%=", "|=", "&=", "&&", "||", "??", "?.", "**", "->", ":=", "++", "--"}

func (r *reader) token(first lexeme) Token {
	token := Token{Kind: first.kind, Condition: r.section.condition}
	gap := r.text[r.previousEnd:first.start]
	if lineEnd := strings.LastIndexByte(gap, '\n'); !first.continuesLine && (lineEnd >= 0 || r.previousEnd == 0) {
		token.StartsLine, token.Indent = true, int32(len(gap)-lineEnd-1)
	}
	r.previousEnd = first.end
	switch text := r.text[first.start:first.end]; {
	case first.kind == String:
		token.Kind, token.Parts = r.stringLiteral(first.start, first.end)
	case closers[text] != "":
		token.Kind, token.Text, token.Inside = Group, text, r.list(first.start, closers[text])
	case first.kind == Symbol:
		token.Text = r.operator(first)
	case first.kind != Opaque:
		token.Text = strings.TrimPrefix(text, "@") // C# writes the name class as @class
	}
	token.At = r.source.Range(first.start, r.previousEnd)
	return token
}

// operator joins symbols, which the lexers split in different ways.
func (r *reader) operator(first lexeme) string {
	for _, operator := range operators {
		more := len(operator) - 1
		if strings.HasPrefix(r.text[first.start:], operator) &&
			more <= len(r.lexemes) && r.lexemes[more-1].end == first.end+more {
			r.lexemes, r.previousEnd = r.lexemes[more:], first.end+more
			return operator
		}
	}
	return r.text[first.start:first.end]
}

const maxTypeArgumentTokens = 64

// groupTypeArguments makes a group of the <A, B> that ends the list, so that its commas don't separate anything else.
func (r *reader) groupTypeArguments(list List) List {
	last := len(list) - 1
	if r.language == Python || list[last].Text != ">" {
		return list
	}
	for i := last - 1; i >= max(0, last-maxTypeArgumentTokens); i-- {
		switch token := &list[i]; {
		case token.Kind != Symbol || token.Is(".", ",", "|", "&", "?", "=>"):
		case token.Is("<"):
			token.Kind, token.Inside, token.At.End = Group, append(List{}, list[i+1:last]...), list[last].At.End
			return list[:i+1]
		default:
			return list
		}
	}
	return list
}
