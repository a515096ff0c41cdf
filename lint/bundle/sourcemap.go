package bundle

import (
	"slices"
	"strings"
	"sync"

	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
)

// sourceMap leads from places in a bundle's text to the sources.
//
// It follows the keys from the root to a place, and not offsets, so it also works on a text that
// fixes have edited. A key that a fix has moved is looked for where fixes take keys from: behind a
// $ref, and in allOf, oneOf and anyOf. What a fix has added leads to the nearest value around it.
type sourceMap struct {
	doc   *document.Document
	root  *node
	mutex sync.Mutex // guards index
	index index
}

// Origin returns the [document.Source.Origin] for the bundle's document, or for an edited version of it.
func (b *Bundle) Origin(doc *document.Document) func(document.Span) document.Span {
	return (&sourceMap{doc: doc, root: b.root, index: index{}}).locate
}

// Sources is like [Bundle.Origin] for the keys and values that the sources have in the same form.
func (b *Bundle) Sources(doc *document.Document) edit.Sources {
	m := &sourceMap{doc: doc, root: b.root, index: index{}}
	return func(n *document.Node) (*document.Document, *document.Node) {
		path := doc.PathTo(n.Offset())
		depth := slices.IndexFunc(path, func(step document.Step) bool { return step.Key == n || step.Value == n })
		found, exact := m.find(path[:depth+1])
		written := found.value
		if depth >= 0 && path[depth].Key == n {
			written = found.key
		}
		if !exact || depth < 0 && n != doc.Root || written.origin.IsContainer() != n.IsContainer() {
			return nil, nil
		}
		return written.file.doc, written.origin
	}
}

func (m *sourceMap) locate(span document.Span) document.Span {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	path := m.doc.PathTo(span.Start)
	found, exact := m.find(path)
	if !exact || len(path) == 0 {
		return found.label().span()
	}
	last := path.Last()
	switch {
	case last.Key == nil || span.Start >= last.Value.Offset() && span.Start > last.Key.Offset():
		return m.within(span, last.Value, found.value)
	case span.End <= m.doc.Span(last.Key).End:
		return found.key.span()
	case found.key.file != found.value.file: // an overlay has replaced the value
		return found.value.span()
	}
	return found.key.file.doc.MemberSpan(document.Member{Key: found.key.origin, Value: found.value.origin})
}

// label is what to show for a whole member: its key, or a list's item itself.
func (m member) label() *node {
	if m.key != nil {
		return m.key
	}
	return m.value
}

// within locates a span that is a value, or a few words of a text.
func (m *sourceMap) within(span document.Span, value *document.Node, source *node) document.Span {
	whole := source.span()
	if span.Start == value.Offset() || !source.is(document.String) {
		return whole
	}
	// Indentation and escapes make the text longer in the source, but not by more than this.
	rest := whole.Source.Range(whole.Start, whole.Start+8*len(source.text))
	offset := strings.Index(whole.Source.Text[rest.Start:rest.End], m.doc.Text[span.Start:span.End])
	if offset < 0 {
		return whole
	}
	return whole.Source.Range(whole.Start+offset, whole.Start+offset+span.End-span.Start)
}

// find returns the member that a path leads to, or else the last one on the way that the sources have.
func (m *sourceMap) find(path document.Path) (found member, exact bool) {
	candidates := []member{{value: m.root}}
	for _, step := range path {
		next := m.step(candidates, step)
		if len(next) == 0 {
			return candidates[0], false
		}
		candidates = next
	}
	for _, candidate := range candidates {
		if len(path) > 0 && path.Last().Value.IsScalar() && candidate.value.text == path.Last().Value.Text {
			return candidate, true
		}
	}
	return candidates[0], true
}

// One step looks at no more schemas than this, however many refer to each other.
const maxCandidates = 200

// step returns the members that one step may mean, the nearest first.
func (m *sourceMap) step(from []member, step document.Step) []member {
	var parents []*node
	seen := map[*node]bool{}
	consider := func(n *node) {
		if n.isContainer() && len(parents) < maxCandidates && !seen[n] {
			seen[n], parents = true, append(parents, n)
		}
	}
	for _, candidate := range from {
		consider(candidate.value)
	}
	var found []member
	for i := 0; i < len(parents); i++ {
		parent := parents[i]
		if child := m.child(parent, step); child.value != nil {
			found = append(found, child)
		}
		consider(m.follow(m.index.member(parent, "$ref").value))
		for _, key := range compositions {
			branches := m.index.member(parent, key).value.items()
			for _, branch := range branches[:min(len(branches), maxCandidates)] {
				consider(branch)
			}
		}
	}
	return found
}

func (m *sourceMap) child(parent *node, step document.Step) member {
	if step.Key != nil {
		// The position tells equal keys apart.
		i := 2 * step.Index
		if parent.is(document.Map) && i < len(parent.children) && parent.children[i].text == step.Key.Text {
			return member{parent.children[i], parent.children[i+1]}
		}
		return m.index.member(parent, step.Key.Text)
	}
	items := parent.items()
	if step.Index < len(items) && (!step.Value.IsScalar() || items[step.Index].text == step.Value.Text) {
		return member{value: items[step.Index]}
	}
	// Fixes join lists of names, such as required.
	for _, item := range items[:min(len(items), maxCandidates)] {
		if step.Value.IsScalar() && item.text == step.Value.Text {
			return member{value: item}
		}
	}
	return member{}
}

func (m *sourceMap) follow(ref *node) *node {
	segments := document.Segments(ref.scalar())
	if segments == nil {
		return nil
	}
	target := m.root
	for _, segment := range segments {
		target = m.index.member(target, segment).value
	}
	return target
}
