package mapper

import (
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// Quirks are keys that NSwag loads, but not as their author meant. They are looked
// for only in the maps that a tool is made from.

func (b *builder) quirks(object nswag.Object) []*Reason {
	if !object.Node.Is(document.Map) {
		return nil
	}
	reasons := b.dictionaryQuirks(object.Node)
	for key, value := range object.Node.Members() {
		if name := object.Misspelt(key.Text); name != "" {
			reasons = append(reasons, b.misspelt(key, name))
		}
		if key.Text == "$ref" && value.Kind == document.Null {
			if comment := b.doc.CommentedReference(key); comment.Source != nil {
				const cause = "this $ref is empty, because YAML reads the unquoted # as the start of a comment"
				reasons = append(reasons, remark(UnquotedRef, comment, b.doc.Text[comment.Start:comment.End], cause).
					about(CommentedRef{document.Member{Key: key, Value: value}}))
			}
		}
	}
	return reasons
}

func (b *builder) misspelt(key *document.Node, meant string) *Reason {
	cause := "NSwag ignores the key " + wording.Quote(key.Text) + "; it reads only " + wording.Quote(meant)
	return remark(IgnoredKey, b.doc.Span(key), key.Text, cause).about(MisspeltKey{key, meant})
}

func (b *builder) inResponses(key *document.Node) *Reason {
	cause := "the key " + wording.Quote(key.Text) + " is inside responses, so it is not part of the input"
	return remark(IgnoredKey, b.doc.Span(key), "responses "+key.Text, cause).about(KeyInResponses{})
}

// lostInputs finds an operation's parameters or body where they are misspelt, or indented into a response.
func (b *builder) lostInputs(found nswag.Operation) []*Reason {
	var reasons []*Reason
	for _, name := range []string{"parameters", "requestBody"} {
		if found.Node.FoldedMember(name).Key != nil {
			continue
		}
		for key, value := range found.Node.Members() {
			if value.IsContainer() && isMisspelling(key.Text, name) {
				reasons = append(reasons, b.misspelt(key, name))
			}
		}
		for _, response := range found.Field("responses").Value.Members() {
			if key := response.Member(name).Key; key != nil {
				reasons = append(reasons, b.inResponses(key))
			}
		}
		// NSwag reads a map directly under responses as a response, and rejects a list.
		if key := found.Field("responses").Value.Member(name).Key; key != nil && name == "requestBody" {
			reasons = append(reasons, b.inResponses(key))
		}
	}
	return reasons
}

var shortForms = map[string]string{"params": "parameters", "body": "requestBody", "request": "requestBody"}

func isMisspelling(key, name string) bool {
	return shortForms[key] == name || strings.HasPrefix(key, name[:1]) && wording.Closest(key, []string{name}) != ""
}

func (b *builder) dictionaryQuirks(n *document.Node) []*Reason {
	if !n.Is(document.Map) {
		return nil
	}
	reasons := append([]*Reason(nil), b.duplicates[n.Identity()]...)
	if merge := n.Member("<<"); merge.Key != nil && merge.Key.Style == document.Plain {
		const cause = "NSwag doesn't support the merge key <<, so the merged entries are missing"
		reasons = append(reasons, remark(IgnoredKey, b.doc.Span(merge.Key), "<<", cause).about(MergeKey{}))
	}
	return reasons
}
