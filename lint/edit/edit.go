// Package edit works out text edits to YAML and JSON that leave every other byte as it is.
//
// Each function returns a [Change], or nil where it can't make one safely: for example at or
// below a YAML anchor, whose aliases would change too. [Verify] checks the edited text.
package edit

import "xmcplint/mapper/document"

// Edit replaces the bytes from Start to End of a source's text.
type Edit = document.Edit

func replacing(start, end int, text string) Edit { return Edit{Start: start, End: end, Text: text} }

// Change is a set of text edits, and what they are meant to do to the parsed document.
type Change struct {
	Edits []Edit
	// Sources are the maps and lists that the edits hold copies of.
	Sources []document.Span

	splices []splice
	scalars []newScalar
	// moved are the values on the lines that a change from [Lines] edits.
	moved []*document.Node
}

// splice replaces the entries of a map or list from index from up to, but not including, index to.
type splice struct {
	container *document.Node
	from, to  int
	entries   []Field // a list's entries have no key
}

// newScalar replaces one key or scalar value.
type newScalar struct {
	old   *document.Node
	value Tree
	// comment is the text of a comment that becomes the value.
	comment document.Span
}

// All joins the parts of one change. It declines if any part does, or if two parts overlap.
func All(parts ...*Change) *Change {
	all := &Change{}
	for _, part := range parts {
		if part == nil {
			return nil
		}
		all.Edits = append(all.Edits, part.Edits...)
		all.Sources = append(all.Sources, part.Sources...)
		all.splices = append(all.splices, part.splices...)
		all.scalars = append(all.scalars, part.scalars...)
	}
	if len(all.Edits) == 0 || overlap(all.Edits) {
		return nil
	}
	return all
}

// overlap reports whether one of the edits begins inside another.
func overlap(edits []Edit) bool {
	done := 0
	for _, e := range document.SortedEdits(edits) {
		if e.Start < done {
			return true
		}
		done = e.End
	}
	return false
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

// DeleteBlank deletes text that is not part of any value, such as white space. [Verify] checks that it isn't.
func DeleteBlank(at document.Span) *Change {
	return &Change{Edits: []Edit{replacing(at.Start, at.End, "")}}
}
