package edit

import (
	"slices"

	"xmcplint/mapper/document"
)

// Targets are the places in a document that some $refs lead to.
type Targets struct {
	doc *document.Document
	// ends has the targets, and passed also has every node on the way to one.
	ends, passed map[*document.Node]bool
}

// TargetsOf follows references of the form "#/a/b". One that can't be followed to
// its end, because it leads through a $ref or a merge key, ends at the last node that it reaches.
func TargetsOf(doc *document.Document, references []string) Targets {
	t := Targets{doc, map[*document.Node]bool{}, map[*document.Node]bool{}}
	var index document.Index
	for _, reference := range references {
		n := doc.Root
		for _, segment := range document.Segments(reference) {
			child := index.Child(n, segment)
			if child == nil {
				break
			}
			n, t.passed[child] = child, true
		}
		t.ends[n] = true
	}
	return t
}

// AreMovedBy reports whether a change removes, replaces or renames a target, or a node on the way to one.
func (t Targets) AreMovedBy(change *Change) bool {
	for _, s := range change.splices {
		end := s.to
		if s.container.Is(document.List) { // the later items get other indexes
			end = s.container.Len()
		}
		for i := s.from; i < end; i++ {
			if t.passed[s.container.Entry(i).Value] {
				return true
			}
		}
	}
	for _, s := range change.scalars {
		if at, _ := locate(t.doc, s.old); t.passed[at.container.Entry(at.index).Value] {
			return true
		}
	}
	return false
}

// AreEditedBy reports whether a change is inside a target.
func (t Targets) AreEditedBy(change *Change) bool {
	return slices.ContainsFunc(change.splices, func(s splice) bool { return t.contain(s.container) }) ||
		slices.ContainsFunc(change.scalars, func(s newScalar) bool { return t.contain(s.old) }) ||
		slices.ContainsFunc(change.moved, t.contain)
}

func (t Targets) contain(n *document.Node) bool {
	above := t.doc.Root
	for _, step := range t.doc.PathTo(n.Offset()) {
		if above == n || t.ends[above] {
			break
		}
		above = step.Value
	}
	return t.ends[above]
}
