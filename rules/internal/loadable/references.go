package loadable

import (
	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// hasUnreadableTarget reports whether a fault is about a reference that is right, but that NSwag can't follow.
func hasUnreadableTarget(kind nswag.Kind) bool {
	return nswag.Limitation(kind).IsAboutReferences() || kind == nswag.UnreachableReference
}

// sectionFor returns the keys that lead to the components of a kind, or nil where every NSwag can refer to none.
func (f *fixer) sectionFor(kind nswag.Component) []string {
	switch {
	case kind == nswag.NoComponent || kind == nswag.RequestBodies || kind == nswag.PathItems:
		return nil
	case !f.model.Swagger2():
		return []string{"components", string(kind)}
	case kind == nswag.Schemas:
		return []string{"definitions"}
	case kind == nswag.Parameters || kind == nswag.Responses:
		return []string{string(kind)}
	}
	return nil
}

// fixReference handles the references whose target is not moved.
func (f *fixer) fixReference(fault nswag.Fault) *autofix.Fix {
	m := fault.Member
	switch {
	case fault.Kind == nswag.BareMappingName:
		return f.completeMapping(m.Value)
	case fault.Kind == nswag.StrayReference:
		return f.inlineStray(m)
	case fault.Kind == nswag.ChainedReference, hasUnreadableTarget(fault.Kind) && fault.Wanted != nswag.NoComponent:
		return f.inline(f.repairer.Holder(m))
	}
	return nil
}

func (f *fixer) completeMapping(name *document.Node) *autofix.Fix {
	pointer := "#/components/schemas/" + name.Text
	if !isPortableName(name.Text) || f.index.Follow(f.doc.Root, pointer) == nil {
		return nil
	}
	return autofix.NewRepair("write the full reference", edit.Retext(f.doc, name, pointer))
}

// inlineStray takes a $ref or the member that has one. The model doesn't know what belongs there, so the
// target must be in a place with the same name: a callback under callbacks, or one responses map for another.
func (f *fixer) inlineStray(m document.Member) *autofix.Fix {
	if m.Key.Scalar() != "$ref" {
		m = m.Value.Member("$ref")
	}
	holder, segments := f.above(m.Key, 1), document.Segments(m.Value.Scalar())
	last := len(segments) - 1
	if last < 1 || segments[last] != holder.Key.Scalar() && segments[last-1] != f.above(m.Key, 2).Key.Scalar() {
		return nil
	}
	return f.inline(holder.Value)
}

func (f *fixer) inline(holder *document.Node) *autofix.Fix {
	if holder == nil {
		return nil
	}
	change, err := f.repairer.Inline(holder)
	if err != nil {
		return nil
	}
	return autofix.NewRepair("replace the $ref with a copy of its target", change)
}
