package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"xmcplint/lint/overlay"
	"xmcplint/mapper/document"
)

// overlaying is an overlay that is being applied.
type overlaying struct {
	*bundler
	*overlay.Overlay
	// written are the actions as nodes, in the same order.
	written []*node
	// action is the current one.
	action overlay.Action
}

// readOverlay returns nil after a problem.
func (b *bundler) readOverlay(name string) *overlaying {
	f, err := b.open(name)
	switch {
	case err != nil:
		help := "keep the overlay in the repository, under a name that is not hidden, and add it to git"
		if errors.Is(err, fs.ErrNotExist) {
			help = "check the overlay's path; xmcplint enable creates an overlay that doesn't exist yet"
		}
		b.problems.add(newProblem(b.root.doc.Range(0, 0), "its overlay can't be read: "+err.Error(), help))
		return nil
	case f == b.root || isProse(name):
		b.problems.add(newProblem(f.doc.Range(0, 0), "the file is not an overlay", "name a .yaml or .json file of its own"))
		return nil
	case f.problem != nil:
		b.problems.add(*f.problem)
		return nil
	}
	read, mistakes := overlay.Read(f.doc)
	for _, mistake := range mistakes {
		b.problems.add(newProblem(mistake.At, mistake.Message, mistake.Help))
	}
	if read == nil {
		return nil
	}
	b.effects.Document = f.doc
	return &overlaying{bundler: b, Overlay: read, written: f.tree.get(overlay.ActionsKey).items()}
}

// apply changes a tree in which no map or list is shared. It follows version 1.1, which settles what 1.0 leaves open.
func (o *overlaying) apply(tree *node) {
	before := allBodyProperties(tree)
	for i, action := range o.Actions {
		o.action = action
		targets := o.selectIn(tree, action.Target)
		switch {
		case len(targets) == 0:
		case action.Remove:
			o.remove(targets)
		case action.Update != nil:
			o.update(targets, o.copyOf(o.written[i].get(overlay.UpdateKey), 0, true))
		case action.Copy != nil:
			if sources := o.selectIn(tree, action.Copy); len(sources) > 1 {
				o.fail(action.Copy.At, fmt.Sprintf("the overlay's copy selects %d values", len(sources)), "select exactly one")
			} else if len(sources) == 1 {
				o.update(targets, o.copyOf(nodeAt(sources[0]), 0, false))
			}
		}
		if o.gaveUp {
			return
		}
	}
	o.noteReplaced(tree, before)
}

// fail stops the work, since each action depends on those before it.
func (o *overlaying) fail(at document.Span, message, help string) {
	if !o.gaveUp {
		o.problems.add(newProblem(at, message, help))
	}
	o.gaveUp = true
}

func (o *overlaying) work(steps int) bool {
	if !o.Spend(steps) {
		o.fail(o.action.Target.At, overlay.ErrTooCostly.Error()+", so it was stopped at this action",
			"name the keys on the way to the target, and use fewer filters, * and ..")
	}
	return !o.gaveUp
}

func (o *overlaying) selectIn(tree *node, query *overlay.Query) []*overlay.Place {
	found, err := o.Select(query, (*selectable)(tree))
	if !o.work(0) || err != nil || len(found.Places) > 0 {
		return found.Places
	}
	o.addUnmatched(query, found)
	return nil
}

// changing is called before a place changes, and returns its depth.
func (o *overlaying) changing(place *overlay.Place) (depth int) {
	for ; place != nil; place, depth = place.Parent, depth+1 {
		o.Changed(place.Node)
	}
	o.work(depth)
	return depth
}

func (o *overlaying) remove(targets []*overlay.Place) {
	indexes := map[*node]map[int]bool{}
	for _, target := range targets {
		if target.Parent == nil {
			o.fail(o.action.Target.At, "the overlay removes the whole document", "select a part of it")
			return
		}
		parent := nodeAt(target.Parent)
		if indexes[parent] == nil {
			indexes[parent] = map[int]bool{}
			o.changing(target.Parent)
		}
		indexes[parent][target.Index] = true
		o.noteRemoved(target)
	}
	for parent, removed := range indexes {
		if o.work(len(parent.children)) {
			parent.children = without(parent, removed)
		}
	}
}

// without returns the children of a map or list without some of its entries, and without equal keys.
func without(n *node, indexes map[int]bool) (kept []*node) {
	if n.is(document.Map) {
		keys := map[string]bool{}
		for index := range indexes {
			keys[n.children[2*index].text] = true
		}
		return n.filtered(func(key string) bool { return !keys[key] }).children
	}
	for index, item := range n.children {
		if !indexes[index] {
			kept = append(kept, item)
		}
	}
	return kept
}

func (o *overlaying) update(targets []*overlay.Place, value *node) {
	first := nodeAt(targets[0])
	if other := slices.IndexFunc(targets, func(p *overlay.Place) bool { return !isSameShape(nodeAt(p), first) }); other > 0 {
		o.fail(o.action.Target.At, fmt.Sprintf("the overlay's target selects both %s and %s", first.kind, nodeAt(targets[other]).kind),
			"select only maps, only lists or only single values")
	}
	for _, place := range targets {
		target, depth := nodeAt(place), o.changing(place)
		switch {
		case o.gaveUp:
			return
		case target.is(document.List) && !value.is(document.List):
			target.children = append(target.children, o.copyOf(value, depth, false))
		case place.Parent == nil:
			o.merge(target, value, depth)
		default:
			parent := nodeAt(place.Parent)
			parent.children[parent.valueIndex(place.Index)] = o.merge(target, value, depth)
		}
	}
}

func isSameShape(a, b *node) bool { return a.kind == b.kind || !a.isContainer() && !b.isContainer() }

// merge changes a map or list, and returns what takes the target's place.
func (o *overlaying) merge(target, value *node, depth int) *node {
	o.Changed((*selectable)(target))
	switch {
	case !isSameShape(target, value):
		at := value.span()
		if o.action.Copy != nil {
			at = o.action.Copy.At
		}
		o.fail(at, fmt.Sprintf("the overlay can't merge %s into %s", value.kind, target.kind),
			"to replace a value by one of another kind, remove it in one action, and add it to its parent in the next")
	case target.is(document.List):
		if len(value.children) == 0 && len(target.children) > 0 && o.action.Copy == nil {
			o.effects.EmptyLists = append(o.effects.EmptyLists, value.span())
		}
		target.children = append(target.children, o.copyOf(value, depth-1, false).children...)
	case target.is(document.Map):
		for key, member := range value.members() {
			if !o.work(1 + len(target.children)/16) {
				break
			}
			if i := target.position(key.text); i >= 0 {
				target.children[i+1] = o.merge(target.children[i+1], member, depth+1)
			} else {
				target.add(key, o.copyOf(member, depth, false))
			}
		}
	default:
		return value
	}
	return target
}

// copyOf shares only scalars. The references of a value that is new are relative to the root document.
func (o *overlaying) copyOf(n *node, depth int, isNew bool) *node {
	if depth > document.MaxDepth {
		o.fail(o.action.Target.At, fmt.Sprintf("the bundle would be nested more than %d levels deep", document.MaxDepth),
			"share schemas with $ref instead of copies")
	}
	if !o.spend(bytesPerValue+len(n.text), n) || !n.isContainer() && !isNew {
		return n
	}
	copied := n.clone()
	copied.isJoined = copied.isJoined || isNew
	for i, child := range n.children {
		copied.children[i] = o.copyOf(child, depth+1, isNew)
	}
	return copied
}

// selectable is a node as package overlay sees it.
type selectable node

func nodeAt(place *overlay.Place) *node { return (*node)(place.Node.(*selectable)) }

func (s *selectable) Content() (document.Kind, string) { return s.kind, s.text }

func (s *selectable) Len() int {
	if s.kind == document.Map {
		return len(s.children) / 2
	}
	return len(s.children)
}

func (s *selectable) Entry(index int) (key string, value overlay.Node) {
	if s.kind == document.Map {
		key = s.children[2*index].text
	}
	return key, (*selectable)(s.children[(*node)(s).valueIndex(index)])
}
