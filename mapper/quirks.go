package mapper

import (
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
	reasons := b.mapQuirks(MergeKey{Map: object.Node})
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

// dictionaryQuirks is for a map whose keys are names, such as properties.
func (b *builder) dictionaryQuirks(n *document.Node) []*Reason {
	return b.mapQuirks(MergeKey{Map: n, IsAmongNames: true})
}

func (b *builder) mapQuirks(details MergeKey) []*Reason {
	n := details.Map
	if !n.Is(document.Map) {
		return nil
	}
	reasons := append([]*Reason(nil), b.duplicates[n.Identity()]...)
	if merge := n.Member("<<"); merge.Key != nil && merge.Key.Style == document.Plain {
		const cause = "NSwag doesn't support the merge key <<, so the merged entries are missing"
		reasons = append(reasons, remark(IgnoredKey, b.doc.Span(merge.Key), "<<", cause).about(details))
	}
	return reasons
}
