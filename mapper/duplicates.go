package mapper

import (
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// indexDuplicates files each duplicate key under its map, and under the value that wins.
func (b *builder) indexDuplicates() {
	b.duplicates = map[*document.Node][]*Reason{}
	for _, duplicate := range b.doc.Duplicates {
		lost, kept := duplicate.Lost, duplicate.Kept
		if lost.Value.IsScalar() && kept.Value.IsScalar() && lost.Value.Text == kept.Value.Text {
			continue
		}
		reason := remark(DuplicateKey, b.doc.Span(kept.Key), kept.Key.Text, twice(kept, b.merges(kept))).
			about(RepeatedKey{kept, lost, b.merges(kept)}).labelled("the last").relatedTo(b.doc.Span(lost.Key), "the one before")
		for _, node := range []*document.Node{duplicate.Parent, kept.Value.Identity()} {
			b.duplicates[node] = append(b.duplicates[node], reason)
		}
	}
}

func twice(kept document.Member, isMerged bool) string {
	cause := "the key " + wording.Quote(kept.Key.Text) + " appears twice"
	if isMerged {
		return cause + "; NSwag merges the two values in JSON, but other parsers keep only the last"
	}
	return cause + ", and NSwag keeps only the last"
}

func (b *builder) merges(kept document.Member) bool {
	switch kept.Key.Text {
	case "paths", "parameters", "properties", "content", "required":
		return b.doc.Format == document.JSON && kept.Value.IsContainer()
	}
	return false
}

// replacements returns the remarks on a map being the last of equal keys, or on its parameters being that.
func (b *builder) replacements(n *document.Node) []*Reason {
	var reasons []*Reason
	for _, reason := range b.duplicates[n.Identity()] {
		kept := reason.Details.(RepeatedKey).Kept
		if kept.Value.Identity() == n.Identity() || kept.Key.Text == "parameters" {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

// findReplacedOperations fills in [MappedListener.Replaced]. An operation that is only
// pasted twice is not among them, since its tool is still there.
func (b *builder) findReplacedOperations() {
	if len(b.doc.Duplicates) == 0 {
		return
	}
	byLostKey := map[int]document.Duplicate{}
	for _, duplicate := range b.doc.Duplicates {
		byLostKey[duplicate.Lost.Key.Offset()] = duplicate
	}
	l, names, causes := b.listener, map[Origin]string{}, map[*document.Node]bool{}
	for _, op := range l.Operations {
		names[op.Origin] = op.Name
	}
	b.eachWrittenOptIn(func(keys []*document.Node, node *document.Node) {
		innermost := slices.IndexFunc(keys, (*document.Node).Replaced)
		if innermost < 0 {
			return
		}
		op := b.newOperation(keys[2], keys[1], node)
		if name, isMapped := names[op.Origin]; isMapped && name == op.Name {
			return
		}
		duplicate := byLostKey[keys[innermost].Offset()]
		kept := duplicate.Kept
		op.Add(drop(DuplicateKey, b.doc.Span(kept.Key), kept.Key.Text, twice(kept, false)).about(RepeatedKey{Kept: kept, Lost: duplicate.Lost}).
			labelled("the last").relatedTo(b.doc.Span(duplicate.Lost.Key), "this one is replaced"))
		l.Replaced, causes[kept.Key] = append(l.Replaced, op), true
		l.Candidates = slices.DeleteFunc(l.Candidates, func(c *Operation) bool { return c.Node == node })
	})
	// The drop says all that the remark on the same key would.
	for _, op := range l.Operations {
		op.Reasons = slices.DeleteFunc(op.Reasons, func(reason *Reason) bool {
			repeated, isRepeated := reason.Details.(RepeatedKey)
			return isRepeated && causes[repeated.Kept.Key]
		})
	}
}

// eachWrittenOptIn visits every operation in the text that says x-mcp-enabled: true, with
// the keys of that flag, its method, its path and paths.
func (b *builder) eachWrittenOptIn(visit func(keys []*document.Node, operation *document.Node)) {
	for top, paths := range b.doc.Root.WrittenMembers() {
		if !document.SameFolded(top.Text, "paths") {
			continue
		}
		for path, item := range paths.WrittenMembers() {
			for method, operation := range item.WrittenMembers() {
				if !nswag.IsMethod(method.Text) {
					continue
				}
				if flag := lastOptIn(operation); flag != nil {
					visit([]*document.Node{flag, method, path, top}, operation)
				}
			}
		}
	}
}

func lastOptIn(operation *document.Node) (flag *document.Node) {
	for key, value := range operation.WrittenMembers() {
		if key.Text == EnabledKey && OptsIn(value) {
			flag = key
		}
	}
	return flag
}
