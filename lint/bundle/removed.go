package bundle

import (
	"slices"
	"strings"

	"xmcplint/lint/overlay"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// RemovedInput is a required query parameter, or a required body, that an overlay has removed from an operation.
type RemovedInput struct {
	// Method is "" for a parameter of the path item.
	Path, Method string
	// Parameter is "" for the body.
	Parameter string
	// Action is the target that selects it, and Required is where the source requires it.
	Action, Required document.Span
}

// noteRemoved is called before a place is removed.
func (o *overlaying) noteRemoved(place *overlay.Place) {
	var keys []string
	root := place
	for ; root.Parent != nil; root = root.Parent {
		key, _ := root.Parent.Node.Entry(root.Index)
		keys = slices.Insert(keys, 0, key)
	}
	if len(keys) < 3 || keys[0] != "paths" {
		return
	}
	removed, rest := RemovedInput{Path: keys[1], Action: o.action.Target.At}, keys[2:]
	if nswag.IsMethod(keys[2]) {
		removed.Method, rest = strings.ToUpper(keys[2]), keys[3:]
	}
	var inputs []*node
	switch {
	case slices.Equal(rest, []string{"parameters"}):
		inputs = nodeAt(place).items()
	case slices.Equal(rest, []string{"parameters", ""}), slices.Equal(rest, []string{"requestBody"}):
		inputs = []*node{nodeAt(place)}
	}
	for _, input := range inputs {
		input = followIn(nodeAt(root), input)
		required, in := input.member("required"), input.get("in").scalar()
		if strings.EqualFold(required.value.scalar(), "true") && (rest[0] == "requestBody" || strings.EqualFold(in, "query")) {
			removed.Parameter, removed.Required = input.get("name").scalar(), required.key.span()
			o.effects.Removed = append(o.effects.Removed, removed)
		}
	}
}

// followIn returns the end of a chain of references within a tree.
func followIn(tree, n *node) *node {
	for hops := 0; n.get("$ref") != nil && hops < maxPassing; hops++ {
		segments := document.Segments(n.get("$ref").scalar())
		n = tree
		for _, segment := range segments {
			n = n.get(segment)
		}
	}
	return n
}
