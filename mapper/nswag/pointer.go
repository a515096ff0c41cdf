package nswag

import (
	"slices"

	"xmcplint/mapper/document"
)

// NSwag follows a pointer through its objects, not through the JSON. It reaches
// only what its classes kept, under the names that the classes give.

// place is a node and the type it was read as.
type place struct {
	node        *document.Node
	is          *fieldType
	inExtension bool
}

// Both dialects' sections are the same collections, under two names.
var sameSections = [][2][]string{
	{{"definitions"}, {"components", "schemas"}},
	{{"parameters"}, {"components", "parameters"}},
	{{"responses"}, {"components", "responses"}},
}

var (
	extensionMap  = dictionaryOf(anything)
	extensionList = listOf(anything)
	aSchema       = a(schema)
)

func (r *resolver) find(segments []string) place {
	if r.Document.Root.Get(segments[0]) == nil {
		for _, names := range sameSections {
			own, other := names[r.dialect-swagger2], names[openAPI3-r.dialect]
			if len(segments) > len(other) && slices.Equal(segments[:len(other)], other) {
				segments = slices.Concat(own, segments[len(other):])
				break
			}
		}
	}
	at := place{node: r.Document.Root, is: a(root)}
	for _, segment := range segments {
		next := r.step(r.resolvedAt(at), segment)
		if next.node == nil {
			next = r.step(at, segment)
		}
		at = next
	}
	return at
}

// resolvedAt returns the target of the reference at a place, if NSwag has resolved it by now.
func (r *resolver) resolvedAt(at place) place {
	if at.node == nil {
		return place{}
	}
	ref := r.references[at.node.Identity()]
	if ref == nil || ref.Status != Resolved || ref.holder == ref.Value {
		return place{}
	}
	if ref.to == pathItem {
		return place{node: ref.Target, is: aPathItem}
	}
	return place{node: ref.Target, is: a(ref.to)}
}

// final returns the place itself, or its target if it is a resolved reference.
func (r *resolver) final(at place) place {
	if next := r.resolvedAt(at); next.node != nil {
		return next
	}
	return at
}

func (r *resolver) step(from place, segment string) place {
	if from.node == nil {
		return place{}
	}
	to := place{inExtension: from.inExtension}
	switch c := from.is.class; {
	case from.is.entry != nil:
		to.node, to.is = r.index.Child(from.node, segment), from.is.entry
	case from.is.form == formSchemaOrList && from.node.Is(document.List):
		to.node, to.is = r.index.Child(from.node, segment), aSchema
	case c == nil:
	case c == pathItem:
		if _, isField := c.match(segment, r.dialect); !isField && !IsExtension(segment) {
			to.node, to.is = from.node.Get(segment), anOperation
		}
	default:
		if f, fills := c.match(segment, r.dialect); fills && f.name == segment && f.is != anything {
			to.node, to.is = Object{from.node, c, r.Model}.Field(segment).Value, f.is
		} else if !fills && c.extensible {
			to.node, to.is = r.index.Child(from.node, segment), anything
		}
	}
	if to.node.IsNull() || to.node.IsScalar() {
		return place{}
	}
	if to.is == anything {
		to.is, to.inExtension = r.extensionType(to.node), true
	}
	return to
}

// extensionType follows NJsonSchema, which keeps a map in an extension as a schema
// if it looks like one and reads as one.
func (r *resolver) extensionType(n *document.Node) *fieldType {
	if n.Is(document.List) {
		return extensionList
	}
	if r.index.Child(n, "type") == nil && r.index.Child(n, "properties") == nil {
		return extensionMap
	}
	key := visit{n.Identity(), aSchema}
	valid, known := r.isValid[key]
	if !known {
		trial := newWalker(r.Model)
		trial.readObject(document.Member{Value: n}, schema)
		valid = !rejects(trial.faults)
		r.isValid[key] = valid
	}
	if valid {
		return aSchema
	}
	return extensionMap
}
