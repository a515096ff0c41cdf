package document

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"xmcplint/mapper/wording"
)

const jsonSpace = " \t\r\n"

// javaScriptForms are what Newtonsoft reads beyond JSON. They are matched at the token that failed.
var javaScriptForms = []struct{ pattern, message, help string }{
	{`^'`, "the text is in single quotes, which JSON doesn't allow", "use double quotes"},
	{`^[\pL_$][\pL\pN_$]*\s*:`, "a key has no quotes", "put it in double quotes"},
	{`^(NaN|-?Infinity|undefined|0[xX][0-9a-fA-F]+|-?0\d+|-?\.\d+|-?\d+\.)\s*[,\]}]`,
		"this JavaScript value is not JSON", "write a decimal number, or null"},
	{`^"([^"\\]|\\.)*\\'`, `\' is not a JSON escape`, "remove the backslash"},
	{`^"([^"\\]|\\.)*[\x01-\x1f]([^"\\]|\\.)*"\s*[,:\]}]`,
		"a string contains a line break, a tab or another control character", `write it as \n or \t`},
}

var unquotedKey = regexp.MustCompile(`^([\w$/][\w$./{}+-]*)[ \t]*:`)

// UnquotedKey returns the key that a piece of JSON starts with, if that lacks its quotes. Otherwise it returns "".
func UnquotedKey(text string) string {
	if match := unquotedKey.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// jsonFailure is the reader's state at the token that it can't read.
type jsonFailure struct {
	// offset is where the library noticed the problem, and token the text from the start of its token on.
	offset int
	token  string
	// container is the innermost open map or list, or nil.
	container *Node
	// key is the one that waits for its value, or nil.
	key *Node
	// lacksSeparator is set where a comma or colon must come before the token, and doesn't.
	lacksSeparator bool
}

func (r *jsonReader) explain(err error) *SyntaxError {
	var syntactic *jsontext.SyntacticError
	if !errors.As(err, &syntactic) || errors.Is(err, io.ErrUnexpectedEOF) {
		return r.earlyEnd()
	}
	if conflict := r.doc.mergeConflict(); conflict != nil {
		return conflict
	}
	f := r.failureAt(int(syntactic.ByteOffset))
	if f.container == nil {
		return r.doc.syntaxError(Malformed, f.offset, "invalid JSON: the text doesn't start with a {",
			"if it is YAML, give the file a name that ends in .yaml")
	}
	for _, form := range javaScriptForms {
		if !f.lacksSeparator && regexp.MustCompile(form.pattern).MatchString(f.token[:min(len(f.token), 1<<16)]) {
			return r.doc.syntaxError(Dialect, f.offset, form.message, form.help)
		}
	}
	problem, help := f.mistake()
	failure := r.doc.syntaxError(Malformed, f.offset, "invalid JSON: "+problem, help)
	if strings.ContainsAny(f.token[:min(len(f.token), 1)], "]}:") {
		failure.Opened = r.doc.Span(f.container)
		failure.Help += r.bracketHint()
	}
	return failure
}

func (r *jsonReader) earlyEnd() *SyntaxError {
	if len(r.open) == 0 && strings.TrimSpace(r.text) == "" {
		return r.doc.emptyError()
	}
	end := len(strings.TrimRight(r.text, jsonSpace))
	failure := r.doc.syntaxError(Malformed, end, "the JSON ends too early", "close each open string and bracket"+r.bracketHint())
	if len(r.open) > 0 {
		failure.Opened = r.doc.Span(&r.stack[r.open[len(r.open)-1]])
	}
	return failure
}

func (r *jsonReader) failureAt(offset int) jsonFailure {
	end := int(r.decoder.InputOffset())
	f := jsonFailure{offset: offset, token: strings.TrimLeft(r.text[end:], jsonSpace)}
	if len(r.open) == 0 {
		return f
	}
	index := r.open[len(r.open)-1]
	read, last := len(r.stack)-index-1, &r.stack[len(r.stack)-1]
	f.container = &r.stack[index]
	separator := ","
	if f.container.Kind == Map && read%2 == 1 {
		f.key, separator = last, ":"
	}
	rest, hasSeparator := strings.CutPrefix(f.token, separator)
	switch {
	case read == 0:
	case hasSeparator:
		f.token = strings.TrimLeft(rest, jsonSpace)
	case last.Kind == Number && offset == end && !strings.ContainsAny(f.token[:1], `"]}:`):
		f.token = r.text[last.offset:] // as in 0xFF, which was read up to the x
	default:
		f.lacksSeparator = true
	}
	return f
}

func (f jsonFailure) mistake() (problem, help string) {
	next := f.token[:min(len(f.token), 1)]
	wantsKey := f.container.Kind == Map && f.key == nil
	switch {
	case f.key != nil && f.lacksSeparator && strings.HasPrefix(f.token, fullWidthColon):
		return fullWidthColonProblem, "replace it with :"
	case f.key != nil && f.lacksSeparator:
		return wording.Quote(f.key.Text) + " is where a key belongs, but no colon follows it",
			"add the colon and a value; if this is a list item, a [ is missing above"
	case f.key != nil && strings.ContainsAny(next, ",]}"):
		return "the key " + wording.Quote(f.key.Text) + " has no value", "add a value, or remove the key"
	case next == "]" && f.container.Kind == Map:
		return "this ] closes a list, but an object is still open", "add the missing } or [ above"
	case next == "}" && f.container.Kind == List:
		return "this } closes an object, but a list is still open", "add the missing ] or { above"
	case next == ":" && f.container.Kind == List:
		return `a list can't contain "key": value directly`, "add the missing { or ] above"
	case next == ":" || next == ",":
		return "there is an extra " + wording.Quote(next), "remove it; if it starts a nested object, add the missing {"
	case f.lacksSeparator && strings.ContainsAny(next, `"{[`):
		return "a comma is missing before this", "add a comma after the previous value"
	case f.lacksSeparator:
		return "text follows the end of a value", `add the missing comma or quote; inside a string, write \" for a quote`
	case next == `"`:
		return "this string is not closed, or has a backslash that starts no valid escape",
			`add the closing quote, or write \\ for the backslash`
	case wantsKey && UnquotedKey(f.token) != "":
		return "the key " + wording.Quote(UnquotedKey(f.token)) + " has no quotes", "put it in double quotes"
	case wantsKey:
		return "a key in double quotes is missing here", "add the key, or the missing } or [ above"
	}
	return "this is not a JSON value", "put text in straight double quotes; write true, false and null in lower case"
}

// bracketHint returns help that says where the indentation first disagrees with the brackets, or "". A missing
// or extra bracket makes the text invalid only much later, and the indentation shows what the author meant.
func (r *jsonReader) bracketHint() string {
	if !strings.Contains(r.text, "\n ") && !strings.Contains(r.text, "\n\t") {
		return ""
	}
	decoder := newJSONDecoder(r.text)
	var openIndents []int
	for indent := 0; ; {
		rest := r.text[decoder.InputOffset():]
		gap := rest[:len(rest)-len(strings.TrimLeft(rest, jsonSpace+",:"))]
		token, err := decoder.ReadToken()
		if err != nil {
			return ""
		}
		closes := token.Kind() == '}' || token.Kind() == ']'
		if lineEnd := strings.LastIndexByte(gap, '\n'); lineEnd >= 0 && len(openIndents) > 0 {
			indent = len(gap) - lineEnd - 1
			if opener := openIndents[len(openIndents)-1]; closes && indent != opener || !closes && indent <= opener {
				line := r.doc.Position(len(r.text) - len(rest) + len(gap)).Line
				return fmt.Sprintf("; the indentation stops matching the brackets on line %d", line)
			}
		}
		switch {
		case closes:
			openIndents = openIndents[:len(openIndents)-1]
		case token.Kind() == '{' || token.Kind() == '[':
			openIndents = append(openIndents, indent)
		}
	}
}
