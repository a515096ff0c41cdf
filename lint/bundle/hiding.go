package bundle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint/edit"
	"xmcplint/lint/overlay"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/wording"
)

// This file writes the actions that hide arguments of one operation.

// Hiding says what to hide.
type Hiding struct {
	Operation mapper.Origin
	// Parameters are in the query, and Properties are at the top of the body.
	Parameters, Properties []string
	// HidesLaterOnes also hides the optional parameters that a later version of the source adds.
	HidesLaterOnes bool
}

// Actions are to be added to an overlay.
type Actions struct {
	List []edit.Tree
	// HasCopies is set if they need version 1.1 of the specification.
	HasCopies bool
}

type hider struct {
	Hiding
	Actions
	tree *node
	// earlier are the targets of the overlay's actions.
	earlier []string
	visits  int
}

// Each way to a schema needs a copy of its own, and a few allOf can make billions of ways.
const maxVisits = 500

// ErrSharedParameter is the reason why a parameter of a path can't be hidden.
var ErrSharedParameter = errors.New("its path declares it for other operations too")

// ActionsFor returns the actions that hide some arguments. The bundle must have an overlay.
func (b *Bundle) ActionsFor(hiding Hiding) (Actions, error) {
	h := hider{Hiding: hiding, tree: b.overlaid}
	for action := range b.Overlay.Document.Root.Get(overlay.ActionsKey).Items() {
		h.earlier = append(h.earlier, action.Get("target").Scalar())
	}
	item := below(b.top(), "paths", h.Operation.Path)
	op := below(item, strings.ToLower(h.Operation.Method))
	if op == nil {
		return Actions{}, errors.New("the operation is not written out under its path")
	}
	if ref := h.referenceIntoInput(h.tree); ref != "" {
		return Actions{}, fmt.Errorf("can't hide an argument, because %s refers to this operation's input, and would change too", wording.Quote(ref))
	}
	if err := h.hideParameters(item, op); err != nil {
		return Actions{}, err
	}
	h.hideInBody(op)
	if h.visits > maxVisits {
		return Actions{}, fmt.Errorf("can't hide an argument, because the body is made of more than %d schemas", maxVisits)
	}
	return h.Actions, nil
}

// referenceIntoInput returns a $ref that leads to the operation or into its input, or "".
func (h *hider) referenceIntoInput(n *node) string {
	if ref := n.get("$ref").scalar(); strings.HasPrefix(ref, "#/paths/") {
		keys := append(document.Segments(ref), "", "", "")
		isOfOperation := keys[2] == "" || keys[2] == "parameters" || strings.EqualFold(keys[2], h.Operation.Method)
		if keys[1] == h.Operation.Path && isOfOperation && keys[3] != "responses" {
			return ref
		}
	}
	for _, child := range n.children {
		if ref := h.referenceIntoInput(child); ref != "" {
			return ref
		}
	}
	return ""
}

// below returns the place under some nested keys, or nil.
func below(place *overlay.Place, keys ...string) *overlay.Place {
	for _, key := range keys {
		if place == nil || nodeAt(place).get(key) == nil {
			return nil
		}
		n := nodeAt(place)
		place = &overlay.Place{Node: (*selectable)(n.get(key)), Parent: place, Index: n.position(key) / 2}
	}
	return place
}

func parametersOf(owner *overlay.Place) (parameters []*overlay.Place) {
	list := below(owner, "parameters")
	for i, item := range nodeAt(owner).get("parameters").items() {
		parameters = append(parameters, &overlay.Place{Node: (*selectable)(item), Parent: list, Index: i})
	}
	return parameters
}

func (h *hider) remove(target string) { h.List = append(h.List, overlay.NewRemoval(target)) }

func (h *hider) hideParameters(item, op *overlay.Place) error {
	var keptNames, keptRefs []string
	for _, place := range slices.Concat(parametersOf(item), parametersOf(op)) {
		written, isOwn := nodeAt(place), place.Parent.Parent == op
		parameter := followIn(h.tree, written)
		name, isInQuery := parameter.get("name").scalar(), parameter.get("in").scalar() == "query"
		isHidden := isInQuery && slices.Contains(h.Parameters, name)
		switch {
		case isHidden && !isOwn && len(slices.DeleteFunc(nodeAt(item).keys(), func(key string) bool { return !nswag.IsMethod(key) })) > 1:
			return fmt.Errorf("can't hide %s: %w", wording.Quote(name), ErrSharedParameter)
		case isHidden && (!isOwn || !h.HidesLaterOnes):
			h.remove(place.Target())
		case isHidden || !isOwn:
		default:
			if isInQuery {
				keptNames = append(keptNames, name)
			}
			if written != parameter {
				keptRefs = append(keptRefs, written.get("$ref").scalar())
			}
		}
	}
	others := op.Target() + ".parameters" + overlay.OtherParameters(keptNames, keptRefs)
	if h.HidesLaterOnes && !slices.Contains(h.earlier, others) {
		h.remove(others)
	}
	return nil
}

func (h *hider) hideInBody(op *overlay.Place) {
	for _, place := range parametersOf(op) { // as in Swagger 2
		if parameter := followIn(h.tree, nodeAt(place)); parameter.get("in").scalar() == "body" && h.declares(parameter.get("schema"), nil) {
			h.ownCopy(nodeAt(place), place.Target())
			h.hideIn(parameter.get("schema"), place.Parent.Target()+"[?(@.in == 'body')].schema", nil)
		}
	}
	body, target := nodeAt(op).get("requestBody"), op.Target()+".requestBody"
	content := followIn(h.tree, body).get("content")
	for mediaType, entry := range content.members() {
		isRead := mediaType.text == mapper.JSONMediaType || content.get(mapper.JSONMediaType) == nil
		if isRead && h.declares(entry.get("schema"), nil) {
			body = h.ownCopy(body, target)
			h.hideIn(entry.get("schema"), target+overlay.Steps("content", mediaType.text, "schema"), nil)
		}
	}
}

// ownCopy replaces a $ref with a copy of its target, so that other operations keep theirs. It returns the target.
// The overlay makes the copy each time, so it follows later versions of the source.
func (h *hider) ownCopy(n *node, target string) *node {
	end, keys := followToKeys(h.tree, n)
	if keys != nil {
		h.List, h.HasCopies = append(h.List, overlay.NewCopy(target, overlay.TargetOf(keys...))), true
		h.remove(target + overlay.Steps("$ref"))
	}
	return end
}

// hideIn removes the properties from a schema and its members. The way holds the schemas that it is a member of.
func (h *hider) hideIn(schema *node, target string, way []*node) {
	if h.visits++; h.visits > maxVisits || !h.declares(schema, slices.Clone(way)) {
		return
	}
	schema = h.ownCopy(schema, target)
	names := slices.DeleteFunc(slices.Clone(h.Properties), func(name string) bool { return schema.get("properties").get(name) == nil })
	// One action for each is reported once its property is renamed. For a long list, that is too easily broken.
	if h.HidesLaterOnes && len(names) > 0 {
		h.remove(target + ".properties" + overlay.AnyOfKeys(names...))
	} else {
		for _, name := range names {
			h.remove(target + overlay.Steps("properties", name))
		}
	}
	for _, key := range compositions {
		for i, member := range schema.get(key).items() {
			h.hideIn(member, fmt.Sprintf("%s.%s[%d]", target, key, i), append(way, schema))
		}
	}
}

// declares reports whether a schema or one of its members has one of the properties.
func (h *hider) declares(schema *node, seen []*node) bool {
	for pending := []*node{schema}; len(pending) > 0; pending = pending[1:] {
		n := followIn(h.tree, pending[0])
		if slices.Contains(seen, n) {
			continue
		}
		seen = append(seen, n)
		if slices.ContainsFunc(h.Properties, func(name string) bool { return n.get("properties").get(name) != nil }) {
			return true
		}
		for _, key := range compositions {
			pending = append(pending, n.get(key).items()...)
		}
	}
	return false
}
