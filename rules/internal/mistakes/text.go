package mistakes

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"xmcplint/lint/edit"
	"xmcplint/lint/grammar"
	"xmcplint/mapper/document"
	"xmcplint/mapper/lazy"
	"xmcplint/mapper/schema"
	"xmcplint/mapper/wording"
)

// This file has the mistakes in a text: its quotes, its escapes, and the characters at which YAML ends it.

// text checks a keyword that holds text.
func (w *walker) text(m document.Member, loss Loss) {
	if m.Value.IsContainer() {
		w.reshape(m, loss, "text", w.asText(m.Value))
	} else if !loss.IsError() || !w.curlyQuotes(m.Value, loss) {
		w.cutByComment(m, loss)
	}
}

var formatWords = map[string]string{"datetime": "date-time", "date": "date", "uuid": "uuid", "email": "email"}

func (w *walker) format(m document.Member) {
	w.text(m, Type)
	written := m.Value.Scalar()
	meant := formatWords[grammar.Letters(written)]
	if strings.EqualFold(written, "YYYY-MM-DD") {
		meant = "date"
	}
	if strings.HasPrefix(written, "^") {
		mistake := w.at(m, Limit, "a format is a name such as date, and not a regular expression", `rename it to "pattern"`)
		w.report(mistake.correct(w.rename(m, "pattern", nil)))
	} else if meant != "" && meant != written && withoutCurlyQuotes(written) == written {
		mistake := w.at(m, Nothing, "clients don't know the format "+wording.Quote(written), "write "+meant)
		w.report(mistake.correct(edit.Retext(w.doc, m.Value, meant)).locally())
	}
}

var (
	// A JavaScript literal is known by its anchors, since /a/ may as well be a pattern for a path.
	patternLiteral = lazy.Regexp(`^/(\^.*)/g?$`)
	// doubledEscape is known by the count after it, since \\d may as well be the start of a Windows folder.
	doubledEscape = lazy.Regexp(`(?:^|[^\\])\\\\[dw][{+*]`)
	// In a characterClass, a backspace may be meant.
	characterClass = lazy.Regexp(`(?s)\[(?:\\.|[^\]\\])*\]`)
)

func (w *walker) pattern(m document.Member) {
	w.text(m, Limit)
	written := m.Value.Scalar()
	switch match := patternLiteral().FindStringSubmatch(written); {
	case match != nil:
		mistake := w.at(m, NoValidCall, "the slashes around this pattern are a part of it, so no text matches", "remove the slashes")
		w.report(mistake.correct(edit.Retext(w.doc, m.Value, match[1])).locally())
	case strings.Contains(written, "\b") && strings.Contains(characterClass().ReplaceAllString(written, ""), "\b"):
		mistake := w.at(m, NoValidCall, `between double quotes, \b is a backspace and not a word boundary`, `write \\b`)
		w.report(mistake.correct(edit.Retext(w.doc, m.Value, strings.ReplaceAll(written, "\b", `\b`))).locally())
	case strings.Contains(written, `\\`) && doubledEscape().MatchString(written):
		mistake := w.at(m, NoValidCall, "the two backslashes in this pattern match a real backslash", "write one backslash for each pair")
		w.report(mistake.correct(edit.Retext(w.doc, m.Value, strings.ReplaceAll(written, `\\`, `\`))).locally())
	}
}

// cutByComment warns of an unquoted value that goes on with a word such as #12. It may as well be a real comment.
func (w *walker) cutByComment(m document.Member, loss Loss) {
	if m.Value.Style != document.Plain || m.Value.IsContainer() || !m.Value.IsNull() && !m.Value.Is(document.String) {
		return
	}
	written := w.doc.Span(m.Value)
	if m.Value.IsNull() {
		written = w.doc.Span(m.Key)
	}
	written = written.Original()
	rest := strings.TrimPrefix(written.Source.Text[written.End:], ":")
	switch {
	case !strings.HasPrefix(rest, " #"):
	case m.Value.IsNull() && hashValue().MatchString(rest):
		w.report(w.at(m, loss, hashCause, hashHelp))
	case loss == Description: // truncated-description has that
	case !strings.HasSuffix(m.Value.Text, ".") && hashWord().MatchString(rest):
		w.report(w.at(m, min(loss, Default), hashCause, hashHelp))
	}
}

const (
	hashCause = "YAML reads the # in this value as the start of a comment"
	hashHelp  = "put the value in quotes; if it is a comment, put a space after the #"
)

var (
	hashWord  = lazy.Regexp(`^ #[\pL\pN]`)
	hashValue = lazy.Regexp(`^ #\S`)
	hashItem  = lazy.Regexp(`^ *- +#\S`)
)

// hasCommentedItem reports an item such as #fff that YAML has left empty, and whether the list has one.
func (w *walker) hasCommentedItem(list *document.Node, loss Loss) bool {
	for item := range list.Items() {
		if !item.IsNull() {
			continue
		}
		written := w.doc.Span(item).Original()
		if line := written.Source.Line(written.Position().Line); hashItem().MatchString(written.Source.Text[line.Start:line.End]) {
			w.report(w.at(document.Member{Value: item}, loss, hashCause, hashHelp))
			return true
		}
	}
	return false
}

// isCutByComma reports a text between braces that has a comma, and whether the map has one. YAML reads what follows
// the comma as a key without a value.
func (w *walker) isCutByComma(n *document.Node) bool {
	isRest := func(m document.Member) bool {
		if m.Key == nil || !m.Value.IsNull() || schema.Lookup(m.Key.Text) != nil || strings.Contains(m.Key.Text, ":") {
			return false
		}
		return w.isBareWord(m)
	}
	for i := range n.Len() - 1 {
		m, last := n.Entry(i), i
		for isRest(n.Entry(last + 1)) {
			last++
		}
		if last == i || !m.Value.IsScalar() {
			continue
		}
		start, end := w.doc.Span(m.Value).Original(), w.doc.Span(n.Entry(last).Key).Original()
		if start.Source != end.Source || start.Start > end.Start || !strings.HasPrefix(start.Source.Text[start.Start:], m.Value.Text) {
			continue
		}
		meant := wholeValue(n, m, start.Source.Text[start.Start:end.End])
		if meant == nil {
			continue
		}
		var fields []edit.Field
		for j := range n.Len() {
			if j == i {
				fields = append(fields, field(m.Key.Text, *meant))
			} else if j < i || j > last {
				fields = append(fields, edit.Keep(n.Entry(j)))
			}
		}
		mistake := w.at(m, LossOf(m.Key.Text), "between braces, a comma ends the value of "+wording.Quote(m.Key.Text), "write "+meant.String())
		w.report(mistake.correct(edit.Rewrite(w.doc, n, fields...)), m.Value)
		return mistake.Loss.IsError()
	}
	return false
}

// isBareWord reports whether a key between braces is written without a colon.
func (w *walker) isBareWord(m document.Member) bool {
	key := w.doc.Span(m.Key).Original()
	return key.Source.Text[key.Start:key.End] == m.Key.Text && !strings.HasPrefix(strings.TrimLeft(key.Source.Text[key.End:], " "), ":")
}

// wholeValue returns what a text with commas means for a key, or nil.
func wholeValue(n *document.Node, m document.Member, text string) *edit.Tree {
	whole := &document.Node{Kind: document.String, Text: text}
	switch k := schema.Lookup(m.Key.Text); {
	case strings.Contains(text, "\n") || k == nil:
		return nil
	case k.Holds == schema.Decimal && decimalComma().MatchString(text):
		return new(edit.Number(strings.Replace(text, ",", ".", 1)))
	case k.IsLimit():
		return asNumber(whole)
	case k == schema.Enum:
		return asValues(whole, typeOf(n))
	case k == schema.Required && asBoolean(m.Value) == nil:
		return asNames(whole)
	case k == schema.Description, k == schema.Default && m.Value.Is(document.String), k == schema.Pattern:
		return new(edit.String(text))
	}
	return nil
}

// decimalComma leaves out 1,000, which may be a thousand.
var decimalComma = lazy.Regexp(`^-?(0,\d+|[1-9]\d*,(\d\d?|\d{4,}))$`)

var curlyQuoted = lazy.Regexp(`^[“”„‘’](.*)[“”‘’]$`)

// withoutCurlyQuotes removes the quotes that a word processor has put around a value.
func withoutCurlyQuotes(text string) string {
	if text == "" || text[0] < utf8.RuneSelf {
		return text
	}
	return curlyQuoted().ReplaceAllString(text, "$1")
}

const curlyHelp = "remove the curly quotes, or use straight ones"

func curlyCause(n *document.Node) string {
	return "YAML doesn't read curly quotes as quotes, so they are part of " + wording.Quote(n.Text)
}

// curlyQuotes reports a name or a value in curly quotes, and whether it is one.
func (w *walker) curlyQuotes(n *document.Node, loss Loss) bool {
	if !n.Is(document.String) || n.Style != document.Plain || withoutCurlyQuotes(n.Text) == n.Text {
		return false
	}
	mistake := w.at(document.Member{Value: n}, loss, curlyCause(n), curlyHelp)
	w.report(mistake.correct(edit.Retext(w.doc, n, withoutCurlyQuotes(n.Text))), n)
	return true
}

// withoutMarks also removes the comma or semicolon that ends a line in other languages.
func withoutMarks(text string) string {
	if word := strings.TrimRight(text, ",;"); len(text)-len(word) == 1 && oneWord().MatchString(withoutCurlyQuotes(word)) {
		text = word
	}
	return withoutCurlyQuotes(text)
}

// hasStrayMarks reports a name, or the items of a list, with curly quotes or a comma at the end, and whether there are any.
func (w *walker) hasStrayMarks(m document.Member, loss Loss) bool {
	var changes []*edit.Change
	var first *document.Node
	for _, n := range append(slices.Collect(m.Value.Items()), m.Value) {
		if !n.Is(document.String) || withoutMarks(n.Text) == n.Text {
			continue
		}
		if written := w.doc.Span(n).Original(); strings.HasPrefix(written.Source.Text[written.Start:], n.Text) { // it has no real quotes
			first, changes = cmp.Or(first, n), append(changes, edit.Retext(w.doc, n, withoutMarks(n.Text)))
		}
	}
	if first == nil {
		return false
	}
	cause, help := "YAML reads the last character as a part of "+wording.Quote(first.Text), "remove it"
	if withoutCurlyQuotes(first.Text) != first.Text {
		cause, help = curlyCause(first), curlyHelp
	}
	w.report(w.at(document.Member{Value: first}, loss, cause, help).correct(edit.All(changes...)), first)
	return true
}

// quotedValues reports the numbers or booleans of an enum or a default that are in quotes, and whether there are any.
func (w *walker) quotedValues(m document.Member, types schema.Types, loss Loss) bool {
	values := slices.Collect(m.Value.Items())
	if m.Value.IsScalar() {
		values = append(values, m.Value)
	}
	var unquoted []edit.Tree
	for _, value := range values {
		number, isNumber := document.CanonicalNumber(value.Scalar())
		switch {
		case !value.Is(document.String):
			return false
		case isNumber && (types == schema.Number || types == schema.Integer):
			unquoted = append(unquoted, edit.Number(number))
		case types == schema.Boolean && (value.Text == "true" || value.Text == "false"):
			unquoted = append(unquoted, edit.Bool(value.Text == "true"))
		default:
			return false
		}
	}
	if len(unquoted) == 0 {
		return false
	}
	tree := edit.List(unquoted...)
	if m.Value.IsScalar() {
		tree = unquoted[0]
	}
	mistake := w.at(m, loss, wording.Quote(m.Key.Text)+" has text in quotes, but the type is "+types.Names()[0], "remove the quotes")
	w.report(mistake.correct(edit.Set(w.doc, m, tree)).locally())
	return true
}
