package edit

import (
	"cmp"

	"xmcplint/mapper/document"
)

// Lines returns a change that is known only as edits within lines, since the text does not yet say what its author
// meant. [Verify] can't check it. Either document may have a syntax error.
func Lines(before, after *document.Document, edits []Edit) *Change {
	change := &Change{Edits: edits}
	for _, e := range edits {
		line := before.Position(e.Start).Line
		path := pathToLine(before, line)
		if isBelowAnchor(before, path) || isBelowAnchor(after, pathToLine(after, line)) {
			return nil
		}
		for _, near := range []document.Path{path, pathToLine(before, line-1)} { // it may move into the value above it
			if len(near) > 0 {
				change.moved = append(change.moved, near.Last().Value)
			}
		}
	}
	return change
}

func pathToLine(doc *document.Document, line int) document.Path {
	if doc.Err != nil || line < 1 {
		return nil
	}
	return doc.PathTo(doc.Line(line).End)
}

func isBelowAnchor(doc *document.Document, path document.Path) bool {
	above := doc.Root
	for _, step := range path {
		if step.Value.Shared() { // an alias has the offset of its anchor, which is further up
			return step.Value.Offset() >= cmp.Or(step.Key, above).Offset()
		}
		above = step.Value
	}
	return len(path) > 0 && doc.Root.Shared()
}
