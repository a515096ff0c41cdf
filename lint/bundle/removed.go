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
	// Ref is set if it is a $ref that a filter for all other parameters has removed, since a filter can't see its target.
	// The parameter is then required, or one that the filter names as kept.
	Ref string
}

// HiddenArgument is a parameter or a property that an overlay has removed. Snapshots store it.
type HiddenArgument struct {
	Name string `json:"name"`
	// Path and Method are those of the place that had it, as far as it is under one.
	Path   string `json:"path,omitempty"`
	Method string `json:"method,omitempty"`
}

// Covers reports whether it is an argument of an operation, given by its path. For a property
// of a shared schema, it goes by the name alone.
func (h HiddenArgument) Covers(method, path, argument string) bool {
	isInOperation := (h.Path == "" || h.Path == path) && (h.Method == "" || h.Method == method)
	return isInOperation && (argument == h.Name || strings.HasSuffix(argument, "."+h.Name))
}

// noteRemoved is called before a place is removed.
func (o *overlaying) noteRemoved(place *overlay.Place) {
	keys, root := keysTo(place), place
	for root.Parent != nil {
		root = root.Parent
	}
	if len(keys) < 3 || slices.Contains(keys[:len(keys)-1], "responses") {
		return
	}
	var path, method string
	if keys[0] == "paths" {
		path = strings.Clone(keys[1])
		if nswag.IsMethod(keys[2]) {
			method = strings.Clone(strings.ToUpper(keys[2]))
		}
	}
	hide := func(name string) {
		o.effects.Hidden = append(o.effects.Hidden, HiddenArgument{strings.Clone(name), path, method})
	}
	var inputs []*node
	switch key, parent := keys[len(keys)-1], keys[len(keys)-2]; {
	case parent == "properties":
		hide(key)
	case key == "parameters":
		inputs = nodeAt(place).items()
	case parent == "parameters", key == "requestBody":
		inputs = []*node{nodeAt(place)}
	}
	for _, input := range inputs {
		ref := input.get("$ref")
		input = followIn(nodeAt(root), input)
		name, required := input.get("name").scalar(), input.member("required")
		switch {
		case keys[len(keys)-1] == "requestBody": // noteReplaced finds its properties
		case strings.EqualFold(input.get("in").scalar(), "query"):
			hide(name)
		default:
			continue
		}
		query, isRequired := o.action.Target, strings.EqualFold(required.value.scalar(), "true")
		removed := RemovedInput{Path: path, Method: method, Parameter: name, Action: query.At}
		switch {
		case path == "":
			continue
		case ref != nil && query.SelectsOtherParameters() && (isRequired || query.KeepsParameter(name)):
			removed.Ref, removed.Required = ref.text, ref.span()
		case isRequired:
			removed.Required = required.key.span()
		default:
			continue
		}
		o.effects.Removed = append(o.effects.Removed, removed)
	}
}

// followIn returns the end of a chain of references within a tree.
func followIn(tree, n *node) *node {
	end, _ := followToKeys(tree, n)
	return end
}

// followToKeys also returns the keys that lead to the end, or nil if the node is no reference.
func followToKeys(tree, n *node) (end *node, keys []string) {
	for hops := 0; n.get("$ref") != nil && hops < maxPassing; hops++ {
		keys = document.Segments(n.get("$ref").scalar())
		n = tree
		for _, key := range keys {
			n = n.get(key)
		}
	}
	return n, keys
}
