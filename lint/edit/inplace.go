package edit

import "xmcplint/mapper/document"

// DeleteBlank deletes text that is not part of any value, such as white space. [Verify] checks that it isn't.
func DeleteBlank(at document.Span) *Change {
	return &Change{Edits: []Edit{replacing(at.Start, at.End, "")}}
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

// Together is [All] for changes of which one removes what another writes elsewhere.
// Comments then go with the text that moves, and are not left behind as well.
func Together(doc *document.Document, parts ...*Change) *Change {
	var splices []splice
	var others []*Change
	for _, part := range parts {
		if part != nil && len(part.splices) > 0 && len(part.scalars) == 0 {
			splices = append(splices, part.splices...)
		} else {
			others = append(others, part)
		}
	}
	if len(splices) > 0 {
		others = append(others, spliced(doc, splices...))
	}
	return All(others...)
}
