package mapper

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
)

// Trail is the $refs that lead from an operation to a schema, last first. A nil Trail has none.
type Trail struct {
	ref    *document.Node
	before *Trail
}

// A longer trail is cut at its start: the steps nearest to the fault say most.
const maxTrail = 8

// Refs returns the values of the last few $refs, in the order in which they are followed.
func (t *Trail) Refs() []*document.Node {
	var refs []*document.Node
	for ; t != nil && len(refs) < maxTrail; t = t.before {
		refs = append(refs, t.ref)
	}
	slices.Reverse(refs)
	return refs
}

func (t *Trail) then(ref *document.Node) *Trail {
	if ref == nil {
		return t
	}
	return &Trail{ref, t}
}

func (t *Trail) join(next *Trail) *Trail {
	if next == nil || t == nil {
		return cmp.Or(t, next)
	}
	return t.join(next.before).then(next.ref)
}
