package bundle

import (
	"slices"
	"strings"
)

// This file finds the properties that an overlay hides by removing or replacing something around them, such as a schema.

// maxHiddenDepth bounds the work for each operation. A property that is removed by name is noted at any depth.
const maxHiddenDepth = 3

// bodyProperties returns the paths of the properties in an operation's body, such as lines[].price.
func bodyProperties(tree *node, op pathOperation) []string {
	w := propertyWalk{tree: tree, isVisited: map[*node]bool{}}
	for _, mediaType := range followIn(tree, op.get("requestBody")).get("content").members() {
		w.visit(mediaType.get("schema"), "", 0)
	}
	for _, parameter := range op.get("parameters").items() {
		if parameter = followIn(tree, parameter); parameter.get("in").scalar() == "body" { // Swagger 2
			w.visit(parameter.get("schema"), "", 0)
		}
	}
	return w.paths
}

func allBodyProperties(tree *node) map[*node][]string {
	paths := map[*node][]string{}
	for _, op := range operationsOf(tree) {
		paths[op.node] = bodyProperties(tree, op)
	}
	return paths
}

type propertyWalk struct {
	tree      *node
	isVisited map[*node]bool
	paths     []string
}

func (w *propertyWalk) visit(schema *node, path string, depth int) {
	schema = followIn(w.tree, schema)
	if schema == nil || depth == maxHiddenDepth || w.isVisited[schema] {
		return
	}
	w.isVisited[schema] = true
	for name, property := range schema.get("properties").members() {
		own := strings.TrimPrefix(path+"."+name.text, ".")
		w.paths = append(w.paths, own)
		w.visit(property, own, depth+1)
	}
	w.visit(schema.get("items"), path+"[]", depth)
	for _, part := range schema.get("allOf").items() {
		w.visit(part, path, depth)
	}
}

// noteReplaced takes [allBodyProperties] from before the overlay.
func (o *overlaying) noteReplaced(tree *node, before map[*node][]string) {
	byName := o.effects.Hidden
	for _, op := range operationsOf(tree) {
		if !op.optsIn() {
			continue
		}
		after, method := bodyProperties(tree, op), strings.ToUpper(op.method)
		if slices.Equal(before[op.node], after) {
			continue
		}
		for _, property := range before[op.node] {
			isKnown := func(h HiddenArgument) bool { return h.Covers(method, op.path, property) }
			if !slices.Contains(after, property) && !slices.ContainsFunc(byName, isKnown) {
				hidden := HiddenArgument{strings.Clone(property), strings.Clone(op.path), strings.Clone(method)}
				o.effects.Hidden = append(o.effects.Hidden, hidden)
			}
		}
	}
}
