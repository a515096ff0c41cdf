package tokens

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// stringForm describes one of the ways to write a string literal.
type stringForm struct {
	prefix, quote string
	// interpolation is the text that starts an expression, if the form has any.
	interpolation string
	backslash     backslash
	// doubledQuotes is set where "" stands for one quote, and doubledBraces where {{ stands for one brace.
	doubledQuotes, doubledBraces bool
	// block is set on Java's text blocks and C#'s raw strings, which lose their indentation.
	block bool
	// opaque is set on bytes and other literals that are not text.
	opaque bool
}

// backslash is what a backslash does in a string.
type backslash uint8

const (
	escapes backslash = iota
	// protects is Python's raw string: the backslash stays, but a quote after it doesn't end the string.
	protects
	ordinary
)

// The longest run of $, " or digits that is looked at.
const maxRun = 16

func leading(text, characters string) string {
	text = text[:min(len(text), maxRun)]
	return text[:len(text)-len(strings.TrimLeft(text, characters))]
}

// formOf returns the form of a string literal.
func formOf(written string, language Language) stringForm {
	form := stringForm{prefix: strings.ToLower(leading(written, "rubftRUBFT$@"))}
	rest := written[len(form.prefix):]
	form.quote = rest[:min(1, len(rest))]
	quotes := leading(rest, form.quote)
	switch {
	case form.quote == "`":
		form.interpolation = "${"
	case language == Python:
		return pythonForm(form, quotes)
	case language == CSharp:
		return cSharpForm(form, quotes)
	case language == Java && strings.HasPrefix(quotes, `"""`):
		form.quote, form.block = `"""`, true
	}
	return form
}

func pythonForm(form stringForm, quotes string) stringForm {
	if len(quotes) >= 3 {
		form.quote = quotes[:3]
	}
	if strings.ContainsAny(form.prefix, "ft") {
		form.interpolation, form.doubledBraces = "{", true
	}
	if strings.Contains(form.prefix, "r") {
		form.backslash = protects
	}
	form.opaque = strings.ContainsAny(form.prefix, "bt")
	return form
}

func cSharpForm(form stringForm, quotes string) stringForm {
	form.interpolation = strings.Repeat("{", strings.Count(form.prefix, "$"))
	form.doubledBraces = form.interpolation != ""
	switch {
	case strings.Contains(form.prefix, "@"):
		form.backslash, form.doubledQuotes = ordinary, true
	case strings.HasPrefix(quotes, `"""`):
		form.quote, form.backslash, form.block, form.doubledBraces = quotes, ordinary, true, false
	}
	return form
}

// literal is a string literal that is being decoded.
type literal struct {
	*reader
	stringForm
	// text is the file's text up to the closing quotes.
	text  string
	parts []Part
	// The text from pending to position is not in parts yet.
	pending, position int
	indent            int
}

func (r *reader) stringLiteral(start, end int) (Kind, []Part) {
	form := formOf(r.text[start:end], r.language)
	content := start + len(form.prefix) + len(form.quote)
	if !strings.HasSuffix(r.text[content:end], form.quote) {
		r.fail(start, "a string is never closed")
		return Opaque, nil
	}
	l := &literal{reader: r, stringForm: form, text: r.text[:end-len(form.quote)], pending: content, position: content}
	if form.block {
		l.startBlock()
	}
	for l.position < len(l.text) && !l.opaque {
		l.advance(l.text[l.position:])
	}
	if l.opaque {
		return Opaque, nil
	}
	l.replace(0, "")
	return String, l.parts
}

// replace takes the next length bytes to mean text.
func (l *literal) replace(length int, text string) {
	if l.pending < l.position {
		l.parts = append(l.parts, Part{Text: l.text[l.pending:l.position], Offset: l.pending})
	}
	if text != "" {
		l.parts = append(l.parts, Part{Text: text, Offset: l.position})
	}
	l.position = min(l.position+length, len(l.text))
	l.pending = l.position
}

// advance decodes the next piece.
func (l *literal) advance(rest string) {
	switch {
	case l.doubledQuotes && strings.HasPrefix(rest, `""`),
		l.doubledBraces && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
		l.replace(2, rest[:1])
	case strings.HasPrefix(rest, l.quote): // two literals with no space between them
		l.opaque = true
	case l.startsExpression(rest):
		l.expression(rest)
	case rest[0] == '\\' && l.backslash == escapes:
		l.escape(rest)
	case rest[0] == '\\' && l.backslash == protects && len(rest) > 1 && rest[1] != '{':
		l.position += 2
	case rest[0] == '\r':
		l.replace(1, "")
	case rest[0] == '\n' && l.block:
		l.blockLineEnd(rest)
	case l.block && l.language == Java && (rest[0] == ' ' || rest[0] == '\t'):
		l.textBlockSpaces(rest)
	default:
		l.position++
	}
}

func (l *literal) startsExpression(rest string) bool {
	// In C#'s $$"""{{{x}}}""", the outer braces are text.
	return l.interpolation != "" && strings.HasPrefix(rest, l.interpolation) &&
		(!l.block || !strings.HasPrefix(rest[1:], l.interpolation))
}

const maxStringDepth = 2

// expression reads an interpolated expression. One with braces of its own is not read, since it is not a constant.
func (l *literal) expression(rest string) {
	code, _, isClosed := strings.Cut(rest[len(l.interpolation):], "}")
	if !isClosed || strings.Contains(code, "{") || l.stringDepth >= maxStringDepth {
		l.opaque = true
		return
	}
	l.replace(len(l.interpolation), "")
	inner := &reader{source: l.source, text: l.text, language: l.language, stringDepth: l.stringDepth + 1}
	inner.previousEnd = l.position
	expression, _ := inner.read(l.position, l.position+len(code))
	l.opaque = len(expression) == 0
	l.parts = append(l.parts, Part{Expression: expression})
	l.replace(len(code)+strings.Count(l.interpolation, "{"), "")
}

// startBlock works out the indentation that every line loses, and skips the line of the opening quotes.
func (l *literal) startBlock() {
	first, lines, isMultiline := strings.Cut(l.text[l.position:], "\n")
	if !isMultiline {
		return
	}
	l.indent = indentOf(lines[strings.LastIndexByte(lines, '\n')+1:])
	for line := range strings.Lines(lines) {
		if strings.TrimSpace(line) != "" {
			l.indent = min(l.indent, indentOf(line))
		}
	}
	l.replace(len(first)+1, "")
	l.skipIndent()
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func (l *literal) skipIndent() { l.replace(min(l.indent, indentOf(l.text[l.position:])), "") }

func (l *literal) blockLineEnd(rest string) {
	// C# drops the line end before the closing quotes, and Java keeps it.
	if l.language == CSharp && indentOf(rest[1:]) == len(rest[1:]) {
		l.replace(1, "")
	} else {
		l.position++
	}
	l.skipIndent()
}

// textBlockSpaces drops spaces at the end of a line, as Java does.
func (l *literal) textBlockSpaces(rest string) {
	count := indentOf(rest)
	if after := strings.TrimPrefix(rest[count:], "\r"); after == "" || after[0] == '\n' {
		l.replace(count, "")
	} else {
		l.position += count
	}
}

func (l *literal) escape(rest string) {
	const hexDigits = "0123456789abcdefABCDEF"
	letter, size := utf8.DecodeRuneInString(rest[1:])
	switch {
	case size == 0:
		l.opaque = true
	case letter == '\n' || letter == '\r':
		l.replace(1+len(leading(rest[1:], "\r"))+1, "")
		l.skipIndent()
	case strings.ContainsRune(`"'\`, letter):
		l.replace(2, rest[1:2])
	case letter == 's' && l.language == Java:
		l.replace(2, " ")
	case strings.HasPrefix(rest, `\u{`):
		digits := leading(rest[3:], hexDigits)
		l.codePoint(len(`\u{}`)+len(digits), digits, 16)
	case letter == 'u' || letter == 'x' || letter == 'U' && l.language != JavaScript:
		digits := leading(rest[2:], hexDigits)
		digits = digits[:min(len(digits), l.hexLength(letter))]
		l.codePoint(2+len(digits), digits, 16)
	case letter >= '0' && letter <= '7':
		digits := leading(rest[1:], "01234567")
		digits = digits[:min(len(digits), 3)]
		l.codePoint(1+len(digits), digits, 8)
	case strings.ContainsRune("bfnrtv", letter) || letter == 'a' && l.language != JavaScript:
		value, _, _, _ := strconv.UnquoteChar(rest, 0)
		l.replace(2, string(value))
	case l.language == Python: // it keeps the backslash of an escape that it doesn't know
		l.opaque = letter == 'N'
		l.position++
	default:
		l.replace(1+size, rest[1:1+size])
	}
}

func (l *literal) hexLength(letter rune) int {
	switch {
	case letter == 'U':
		return 8
	case letter == 'u' || l.language == CSharp:
		return 4
	}
	return 2
}

func (l *literal) codePoint(length int, digits string, base int) {
	value, err := strconv.ParseInt(digits, base, 32)
	l.opaque = err != nil
	character := rune(value)
	if next := l.text[min(l.position+length, len(l.text)):]; utf16.IsSurrogate(character) && len(next) >= 6 && next[:2] == `\u` {
		low, _ := strconv.ParseInt(next[2:6], 16, 32)
		character, length = utf16.DecodeRune(character, rune(low)), length+6
	}
	l.replace(length, string(character))
}
