package edit

import (
	"regexp"
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

// Words that some YAML version reads as other than text.
var yamlWords = []string{"true", "false", "null", "yes", "no", "on", "off", "y", "n"}

// asWritten returns a string as the document would write it.
func asWritten(doc *document.Document, text string) string {
	if !isJSON(doc) && canBePlain(text) {
		return text
	}
	return document.QuoteYAML(text)
}

func canBePlain(text string) bool {
	if text == "" || text[0] != '$' && !isLetter(text[0]) || strings.HasSuffix(text, " ") {
		return false
	}
	for _, c := range []byte(text[1:]) {
		if !isLetter(c) && strings.IndexByte("0123456789_./ ()'-", c) < 0 {
			return false
		}
	}
	return !slices.Contains(yamlWords, strings.ToLower(text))
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// isJSON holds for JSON in a YAML file too, which should stay JSON.
func isJSON(doc *document.Document) bool {
	for key := range doc.Root.Members() {
		return doc.Root.Style == document.Flow && key.Style == document.DoubleQuoted
	}
	return doc.Format == document.JSON
}

var plainPath = regexp.MustCompile(`^/[\w/{}.~-]*$`)

// Retext replaces a key or a scalar value by other text, in the quotes that it has.
// It declines to give a map the same key twice.
func Retext(doc *document.Document, n *document.Node, text string) *Change {
	at, found := locate(doc, n)
	switch {
	case !found || n.IsContainer() || at.isKey && at.container.Member(text).Key != nil:
		return nil
	case !isReplaceableInPlace(doc, n) && at.isKey:
		return nil
	case !isReplaceableInPlace(doc, n):
		return Replace(doc, n, String(text))
	}
	replacement := asWritten(doc, text)
	switch {
	case n.Style == document.DoubleQuoted:
		replacement = document.QuoteYAML(text)
	case n.Style == document.SingleQuoted && !strings.ContainsFunc(text, document.NeedsDoubleQuotes):
		replacement = "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case at.isKey && at.container.Style != document.Flow && plainPath.MatchString(text):
		replacement = text
	}
	return replaceScalar(doc.Span(n), replacement, newScalar{old: n, value: String(text)})
}

// MapText is [Retext] with the result of a function. Where the function has the same
// effect on the YAML as on its value, the text keeps its quotes and line breaks.
func MapText(doc *document.Document, n *document.Node, mapping func(string) string) *Change {
	want := mapping(n.Text)
	at, found := locate(doc, n)
	if !found || at.isKey || hasProperties(doc, n) || isJSON(doc) {
		return Retext(doc, n, want)
	}
	span := doc.Range(n.Offset(), layout{doc}.scalarEnd(n))
	quote := ""
	if n.Style == document.SingleQuoted || n.Style == document.DoubleQuoted {
		quote = doc.Text[span.Start : span.Start+1]
	}
	text := quote + mapping(doc.Text[span.Start+len(quote):span.End-len(quote)]) + quote
	trial := document.ParseSource(document.SourceOf("", "key: "+text+"\n"), document.YAML).Root.Get("key")
	if !trial.Is(document.String) || trial.Text != want || trial.Style != n.Style || trial.Shared() {
		return Retext(doc, n, want)
	}
	return replaceScalar(span, text, newScalar{old: n, value: String(want)})
}

// Quote puts an unquoted key or value in double quotes, which makes it text.
func Quote(doc *document.Document, n *document.Node) *Change {
	if _, found := locate(doc, n); !found || !isReplaceableInPlace(doc, n) {
		return nil
	}
	return replaceScalar(doc.Span(n), document.QuoteYAML(n.Text), newScalar{old: n, value: String(n.Text)})
}

// Set replaces a member's value. Where one scalar replaces another, the rest of its line stays as it is.
func Set(doc *document.Document, m document.Member, tree Tree) *Change {
	if _, found := locate(doc, m.Key); !found {
		return nil
	}
	field := Field{Key: m.Key.Text, Value: tree}
	if tree.isCopy || len(tree.entries) > 0 {
		return ReplaceMember(doc, m, field)
	}
	text, value := newWriter(doc).flow(tree, oneLine), newScalar{old: m.Value, value: tree}
	if isReplaceableInPlace(doc, m.Value) {
		return replaceScalar(doc.Span(m.Value), text, value)
	}
	keyEnd := doc.Span(m.Key).End
	if isMissing(m.Value) && !hasProperties(doc, m.Value) && strings.HasPrefix(doc.Text[keyEnd:], ":") {
		return replaceScalar(doc.Range(keyEnd+1, keyEnd+1), " "+text, value)
	}
	return ReplaceMember(doc, m, field)
}

// Uncomment makes the start of the comment that follows a member with no value into its value.
func Uncomment(doc *document.Document, m document.Member, comment document.Span) *Change {
	_, found := locate(doc, m.Key)
	rest := strings.TrimSpace(doc.Text[comment.End:layout{doc}.lineEnd(comment.End)])
	if !found || !isMissing(m.Value) || hasProperties(doc, m.Value) || rest != "" && rest[0] != '#' {
		return nil
	}
	text := doc.Text[comment.Start:comment.End]
	return replaceScalar(comment, document.QuoteYAML(text), newScalar{m.Value, String(text), comment})
}

func replaceScalar(at document.Span, text string, intended newScalar) *Change {
	return &Change{Edits: []Edit{replacing(at.Start, at.End, text)}, scalars: []newScalar{intended}}
}

// isReplaceableInPlace reports whether the node's span is all there is to it.
func isReplaceableInPlace(doc *document.Document, n *document.Node) bool {
	if n.IsContainer() || isMissing(n) || hasProperties(doc, n) || n.Style == document.BlockText {
		return false
	}
	return n.Style != document.Plain || strings.HasPrefix(doc.Text[n.Offset():], n.Text)
}

// isMissing reports whether nothing is written for the value, as in "key:".
func isMissing(n *document.Node) bool {
	return !n.IsContainer() && n.Style == document.Plain && n.Text == ""
}

// hasProperties reports whether the node has an anchor or a tag, or is an alias.
func hasProperties(doc *document.Document, n *document.Node) bool {
	return n.Shared() || doc.Tag(n) != ""
}
