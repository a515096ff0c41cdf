package bundle

import (
	"slices"
	"strings"

	"xmcplint/mapper"
	"xmcplint/mapper/nswag"
)

// This file finds the properties that an overlay hides by removing or replacing something around them, such as a schema.

// maxHiddenDepth bounds the work for each operation. A property that is removed by name is noted at any depth.
const maxHiddenDepth = 3

// bodyProperties returns the paths of the properties in each operation's body, such as lines[].price.
func bodyProperties(tree *node) map[*node][]string {
	paths := map[*node][]string{}
	for _, item := range tree.get("paths").members() {
		for method, operation := range item.members() {
			if !nswag.IsMethod(method.text) {
				continue
			}
			w := propertyWalk{tree: tree, isVisited: map[*node]bool{}}
			for _, mediaType := range followIn(tree, operation.get("requestBody")).get("content").members() {
				w.visit(mediaType.get("schema"), "", 0)
			}
			for _, parameter := range operation.get("parameters").items() {
				if parameter = followIn(tree, parameter); parameter.get("in").scalar() == "body" { // Swagger 2
					w.visit(parameter.get("schema"), "", 0)
				}
			}
			paths[operation] = w.paths
		}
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

// noteReplaced takes the [bodyProperties] from before the overlay.
func (o *overlaying) noteReplaced(tree *node, before map[*node][]string) {
	after, byName := bodyProperties(tree), o.effects.Hidden
	for path, item := range tree.get("paths").members() {
		for method, operation := range item.members() {
			if slices.Equal(before[operation], after[operation]) || !strings.EqualFold(operation.get(mapper.EnabledKey).scalar(), "true") {
				continue
			}
			for _, property := range before[operation] {
				hidden := HiddenArgument{strings.Clone(property), strings.Clone(path.text), strings.Clone(strings.ToUpper(method.text))}
				isKnown := func(h HiddenArgument) bool { return h.Covers(hidden.Method, hidden.Path, property) }
				if !slices.Contains(after[operation], property) && !slices.ContainsFunc(byName, isKnown) {
					o.effects.Hidden = append(o.effects.Hidden, hidden)
				}
			}
		}
	}
}
