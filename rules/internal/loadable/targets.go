package loadable

import (
	"iter"
	"slices"
	"strings"

	"xmcplint/lint/autofix"
	"xmcplint/lint/edit"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// A target that NSwag can't reach is moved under components, and a $ref is left in its place.
// Nothing is copied, so the document doesn't grow, and recursive schemas need no special care.
// All targets move in one change, because they can contain each other and each other's references.
// References are followed step by step here, and not by schema.Reader, since the keys on the way decide what moves.

// route is the way from the root to a reference's target.
type route struct {
	keys  []string
	nodes []*document.Node // one for each key
}

func (r route) target() *document.Node { return r.nodes[len(r.nodes)-1] }

// component is a target and its new place.
type component struct {
	route
	section []string
	name    string
}

func (c *component) pointer() string { return "#/" + strings.Join(c.section, "/") + "/" + c.name }

// isRenamed reports whether the target is in the right section already, and only needs another name.
func (c *component) isRenamed() bool { return slices.Equal(c.keys[:len(c.keys)-1], c.section) }

type mover struct {
	*fixer
	components []*component
	byTarget   map[*document.Node]*component
	// taken counts how often each pointer was wanted for a new component.
	taken map[string]int
	// retargeted has the new text of each reference that changes.
	retargeted map[*document.Node]string
	// affected has the maps and lists that contain a moved target or a changed reference.
	affected map[*document.Node]bool
}

func (f *fixer) moveTargets(faults []nswag.Fault) {
	if len(faults) == 0 {
		return
	}
	m := mover{
		fixer: f, byTarget: map[*document.Node]*component{}, taken: map[string]int{},
		retargeted: map[*document.Node]string{}, affected: map[*document.Node]bool{},
	}
	faults = slices.DeleteFunc(faults, func(fault nswag.Fault) bool { return !m.plan(fault) })
	if !m.retargetOthers() {
		return
	}
	fix := autofix.NewRepair("give the target a plain name under components, and refer to it there", m.change())
	for _, fault := range faults {
		f.fixes[fault.Key] = fix
	}
}

// A longer chain of references is taken for a cycle.
const maxHops = 32

// follow returns the route that a reference names. As in NSwag, it can lead through other references.
func (m *mover) follow(pointer string) (r route, found bool) {
	pending, hops := document.Segments(pointer), 0
	for at := m.doc.Root; len(pending) > 0; {
		child := m.index.Child(at, pending[0])
		if child != nil {
			at, r, pending = child, route{append(r.keys, pending[0]), append(r.nodes, child)}, pending[1:]
			continue
		}
		through := document.Segments(m.index.Member(at, "$ref").Value.Scalar())
		hops++
		if through == nil || hops > maxHops {
			return route{}, false
		}
		at, r, pending = m.doc.Root, route{}, slices.Concat(through, pending)
	}
	return r, len(r.keys) > 0
}

// followToEnd skips targets that are nothing but another reference.
func (m *mover) followToEnd(pointer string) (r route, found bool) {
	for range maxHops {
		r, found = m.follow(pointer)
		if !found || r.target().Len() != 1 || r.target().Get("$ref") == nil {
			return r, found
		}
		pointer = r.target().Get("$ref").Scalar()
	}
	return route{}, false
}

// plan chooses the new place of a fault's target, and reports whether it can be moved there.
func (m *mover) plan(fault nswag.Fault) bool {
	reference := fault.Member.Value
	r, found := m.followToEnd(reference.Text)
	if !found || !canMove(r, fault.Wanted) {
		return false
	}
	c := m.byTarget[r.target()]
	if c == nil {
		c = &component{route: r, section: m.sectionFor(fault.Wanted), name: r.keys[len(r.keys)-1]}
		if !c.isRenamed() || !isPortableName(c.name) {
			c.name = m.uniqueName(c.section, nameFor(r, fault.Wanted))
			m.components, m.byTarget[r.target()] = append(m.components, c), c
		}
	}
	m.retargeted[reference] = c.pointer()
	return slices.Equal(c.section, m.sectionFor(fault.Wanted))
}

func canMove(r route, kind nswag.Component) bool {
	isExample := slices.Contains(r.keys, "example") && !slices.Contains(r.keys, "properties")
	lacksName := kind == nswag.Parameters && r.target().Get("name") == nil && r.target().Get("$ref") == nil
	return r.target().Is(document.Map) && !isExample && !lacksName && !slices.ContainsFunc(r.nodes, (*document.Node).Shared)
}

// retargetOthers finds every other reference that leads to or through a moved target, also where NSwag reads
// none. It reports false if a schema would be renamed that a discriminator may know by its name.
func (m *mover) retargetOthers() (possible bool) {
	hasImplicitMapping := false
	document.Walk(m.doc.Root, func(path document.Path) bool {
		step := path.Last()
		switch key := step.Key.Scalar(); {
		case key == "discriminator":
			hasImplicitMapping = hasImplicitMapping || step.Value.Get("mapping") == nil
		case key == "$ref" || len(path) > 1 && path[len(path)-2].Key.Scalar() == "mapping":
			m.retarget(step.Value)
		}
		if m.retargeted[step.Value] != "" || m.byTarget[step.Value] != nil {
			for _, outer := range path[:len(path)-1] {
				m.affected[outer.Value] = true
			}
		}
		return true
	})
	return !hasImplicitMapping || !slices.ContainsFunc(m.components, (*component).isRenamed)
}

func (m *mover) retarget(reference *document.Node) {
	if m.retargeted[reference] != "" {
		return
	}
	r, _ := m.follow(reference.Scalar())
	for i, node := range slices.Backward(r.nodes) {
		if c := m.byTarget[node]; c != nil {
			m.retargeted[reference] = c.pointer() + document.Pointer(r.keys[i+1:]...)[len("#"):]
			return
		}
	}
}

func (m *mover) change() *edit.Change {
	return edit.Together(m.doc, slices.Concat(m.editsInPlace(m.doc.Root), m.additions(m.doc.Root, 0, m.components))...)
}

// editsInPlace returns the changes below a map or list that stays where it is.
func (m *mover) editsInPlace(n *document.Node) []*edit.Change {
	var changes []*edit.Change
	for key, value := range children(n) {
		c := m.byTarget[value]
		switch {
		case c != nil && !c.isRenamed():
			changes = append(changes, edit.Replace(m.doc, value, referenceTo(c)))
			continue
		case c != nil:
			changes = append(changes, edit.Retext(m.doc, key, c.name))
		case m.retargeted[value] != "":
			changes = append(changes, edit.Retext(m.doc, value, m.retargeted[value]))
		}
		if m.affected[value] {
			changes = append(changes, m.editsInPlace(value)...)
		}
	}
	return changes
}

// additions returns the changes that add components below a map, which is some levels down the way to their sections.
func (m *mover) additions(into *document.Node, level int, components []*component) []*edit.Change {
	changes, fields := m.newMembers(into, level, components)
	if len(fields) > 0 {
		changes = append(changes, edit.Add(m.doc, into, keyBefore(into, nil), fields...))
	}
	return changes
}

// newMembers returns the members that a map gains, and the changes further down. The map is nil if it is new itself.
func (m *mover) newMembers(into *document.Node, level int, components []*component) ([]*edit.Change, []edit.Field) {
	var changes []*edit.Change
	var fields []edit.Field
	var keys []string
	below := map[string][]*component{}
	for _, c := range components {
		switch {
		case c.isRenamed():
		case level == len(c.section):
			fields = append(fields, edit.Field{Key: c.name, Value: m.content(c.target())})
		default:
			key := c.section[level]
			if below[key] == nil {
				keys = append(keys, key)
			}
			below[key] = append(below[key], c)
		}
	}
	for _, key := range keys {
		if existing := into.Get(key); existing != nil {
			changes = append(changes, m.additions(existing, level+1, below[key])...)
			continue
		}
		_, inner := m.newMembers(nil, level+1, below[key])
		fields = append(fields, edit.Field{Key: key, Value: edit.Map(inner...)})
	}
	return changes, fields
}

// content returns a moved map or list, with the changes that are needed inside it.
func (m *mover) content(n *document.Node) edit.Tree {
	if !m.affected[n] {
		return edit.Existing(n)
	}
	var fields []edit.Field
	var items []edit.Tree
	for key, value := range children(n) {
		tree, isChanged := m.movedValue(value)
		switch {
		case key == nil:
			items = append(items, tree)
		case isChanged:
			fields = append(fields, edit.Field{Key: key.Text, Value: tree})
		default:
			fields = append(fields, edit.Keep(document.Member{Key: key, Value: value}))
		}
	}
	if n.Is(document.List) {
		return edit.List(items...)
	}
	return edit.Map(fields...)
}

func (m *mover) movedValue(n *document.Node) (tree edit.Tree, isChanged bool) {
	switch {
	case m.byTarget[n] != nil:
		return referenceTo(m.byTarget[n]), true
	case m.retargeted[n] != "":
		return edit.String(m.retargeted[n]), true
	}
	return m.content(n), m.affected[n]
}

func referenceTo(c *component) edit.Tree {
	return edit.Map(edit.Field{Key: "$ref", Value: edit.String(c.pointer())})
}

// children yields the members of a map, or the items of a list with nil for a key.
func children(n *document.Node) iter.Seq2[*document.Node, *document.Node] {
	if n.Is(document.Map) {
		return n.Members()
	}
	return func(yield func(key, value *document.Node) bool) {
		for item := range n.Items() {
			if !yield(nil, item) {
				return
			}
		}
	}
}
