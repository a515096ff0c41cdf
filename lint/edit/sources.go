package edit

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
)

// Sources says where the nodes of a generated document were written. It returns nil for one that was not.
type Sources func(n *document.Node) (*document.Document, *document.Node)

// InSource returns the same change for the file that the changed nodes come from. It declines
// if they come from several files, or are not next to each other there.
func InSource(change *Change, sources Sources) (*document.Document, *Change) {
	t := translation{sources: sources}
	var splices []splice
	for _, s := range change.splices {
		splices = append(splices, t.splice(s))
	}
	var parts []*Change
	for _, s := range change.scalars {
		if old := t.node(s.old); !t.failed {
			parts = append(parts, replaceNode(t.doc, old, s.value))
		}
	}
	if t.failed || t.doc == nil {
		return nil, nil
	}
	if len(splices) > 0 {
		parts = append(parts, spliced(t.doc, splices...))
	}
	return t.doc, All(parts...)
}

func replaceNode(doc *document.Document, old *document.Node, value Tree) *Change {
	at, found := locate(doc, old)
	switch {
	case !found || at.container == nil:
		return nil
	case at.isKey || value.kind == document.String && old.IsScalar():
		return Retext(doc, old, value.text)
	case at.container.Is(document.Map):
		return Set(doc, at.container.Entry(at.index), value)
	}
	return Replace(doc, old, value)
}

type translation struct {
	sources Sources
	doc     *document.Document
	failed  bool
}

func (t *translation) node(n *document.Node) *document.Node {
	doc, written := t.sources(n)
	t.doc = cmp.Or(t.doc, doc)
	t.failed = t.failed || written == nil || doc != t.doc
	return written
}

func (t *translation) splice(s splice) splice {
	var written splice
	for i := s.from; i < s.to && !t.failed; i++ {
		at := t.placeOf(s.container.Entry(i))
		if i == s.from {
			written = splice{container: at.container, from: at.index, to: at.index}
		}
		t.failed = t.failed || at.container != written.container || at.index != written.to
		written.to++
	}
	if s.isInsertion() {
		written.container = t.node(s.container)
		t.failed = t.failed || !written.container.Is(s.container.Kind)
		written.from = min(s.from, written.container.Len())
		written.to = written.from
	}
	written.entries = t.fields(s.entries)
	return written
}

func (t *translation) placeOf(entry document.Member) (at place) {
	if n := t.node(cmp.Or(entry.Key, entry.Value)); !t.failed {
		var found bool
		at, found = locate(t.doc, n)
		t.failed = !found || at.container == nil || at.isKey != (entry.Key != nil)
	}
	return at
}

func (t *translation) fields(fields []Field) []Field {
	written := slices.Clone(fields)
	for i, f := range fields {
		if f.key != nil {
			written[i].key = t.node(f.key)
			t.failed = t.failed || written[i].key.Scalar() != f.key.Text
		}
		switch {
		case !f.Value.isCopy:
		case f.key != nil && !t.failed: // the value may be a $ref there, which the generated document has replaced
			written[i].Value.node = t.doc.PathTo(written[i].key.Offset()).Last().Value
		default:
			written[i].Value.node = t.node(f.Value.node)
		}
		written[i].Value.entries = t.fields(f.Value.entries)
	}
	return written
}
