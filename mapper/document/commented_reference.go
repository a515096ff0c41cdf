package document

import "strings"

// CommentedReference returns the "#/…" that follows a key on its line, which
// YAML reads as a comment. It returns the zero Span if there is none.
func (d *Document) CommentedReference(key *Node) Span {
	rest := strings.TrimLeft(d.Text[d.Span(key).End:], ": \t")
	if !strings.HasPrefix(rest, "#/") {
		return Span{}
	}
	length := strings.IndexAny(rest, " \t\r\n")
	if length < 0 {
		length = len(rest)
	}
	start := len(d.Text) - len(rest)
	return d.Range(start, start+length)
}
