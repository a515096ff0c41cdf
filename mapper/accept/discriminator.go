package accept

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// discriminator names the property whose value selects a schema.
type discriminator struct {
	property string
	// selections are sorted by value.
	selections []selection
}

type selection struct {
	value  string
	schema *Schema
	// isImplicit is set if the value is the name of the schema, and no mapping has it.
	isImplicit bool
}

// implicitKey lists the implicit values in a snapshot. The mapping beside it is complete.
const implicitKey = "x-implicit"

// readDiscriminator reads the discriminator n of the schema owner.
func (r *Reader) readDiscriminator(owner, n *document.Node) *discriminator {
	d := &discriminator{property: cmp.Or(n.Scalar(), n.Folded("propertyName").Scalar())}
	byValue, isMapped := map[string]selection{}, map[*Schema]bool{}
	implicit := scalars(n.Get(implicitKey))
	for key, pointer := range n.Folded("mapping").Members() {
		s := r.mappedSchema(pointer.Scalar())
		byValue[key.Text], isMapped[s] = selection{key.Text, s, slices.Contains(implicit, key.Text)}, true
	}
	if n.Get(implicitKey) == nil {
		for _, option := range r.namedOptions(owner) {
			s := r.named(option.node, option.name)
			value := cmp.Or(option.node.Get("x-discriminator-value").Scalar(),
				option.node.Get("x-ms-discriminator-value").Scalar(), option.name)
			if _, isTaken := byValue[value]; !isTaken && !isMapped[s] {
				byValue[value] = selection{value, s, true}
			}
		}
	}
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		d.selections = append(d.selections, byValue[value])
	}
	return d
}

// mappedSchema follows a value of a mapping, which is a reference or the name of a schema.
func (r *Reader) mappedSchema(pointer string) *Schema {
	target := r.components().Get(pointer)
	if strings.HasPrefix(pointer, "#") {
		target = r.index.Follow(r.root, pointer)
	}
	if target == nil {
		return &Schema{extras: []extra{{keyword: "$ref", json: r.unresolved(pointer)}}}
	}
	return r.named(target, pointer)
}

func (r *Reader) components() *document.Node {
	return cmp.Or(r.root.Get("components", "schemas"), r.root.Get("definitions"))
}

type namedNode struct {
	name string
	node *document.Node
}

// namedOptions returns the schemas that a discriminator selects by name:
// the branches beside it or, if there are none, the schemas that extend its owner.
func (r *Reader) namedOptions(owner *document.Node) []namedNode {
	var options []namedNode
	if branches := cmp.Or(owner.Folded("oneOf"), owner.Folded("anyOf")); branches != nil {
		for branch := range branches.Items() {
			if target := r.target(branch); target != nil {
				options = append(options, namedNode{lastSegment(branch.Folded("$ref").Scalar()), target})
			}
		}
		return options
	}
	seen := map[*document.Node]bool{owner.Identity(): true}
	for queue := []*document.Node{owner}; len(queue) > 0; queue = queue[1:] {
		for _, subtype := range r.subtypesOf(queue[0]) {
			if !seen[subtype.node.Identity()] {
				seen[subtype.node.Identity()] = true
				options, queue = append(options, subtype), append(queue, subtype.node)
			}
		}
	}
	return options
}

// subtypesOf returns the named schemas that have base in their allOf.
func (r *Reader) subtypesOf(base *document.Node) []namedNode {
	if r.subtypes == nil {
		r.subtypes = map[*document.Node][]namedNode{}
		for name, schema := range r.components().Members() {
			for member := range schema.Folded("allOf").Items() {
				if target := r.target(member); target != nil {
					r.subtypes[target.Identity()] = append(r.subtypes[target.Identity()], namedNode{name.Text, schema})
				}
			}
		}
	}
	return r.subtypes[base.Identity()]
}

func (w *Writer) appendDiscriminator(out []byte, d *discriminator) []byte {
	o := objectWriter{append(out, '{')}
	o.out = document.AppendQuoted(o.key("propertyName"), d.property)
	o.out = append(o.key("mapping"), '{')
	var implicit []string
	for _, s := range d.selections {
		o.raw(s.value, w.pointerTo(s.schema))
		if s.isImplicit {
			implicit = append(implicit, s.value)
		}
	}
	o.out = append(o.out, '}')
	return append(appendStrings(o.key(implicitKey), implicit), '}')
}

func sameDiscriminator(a, b *discriminator) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.property == b.property &&
		slices.EqualFunc(a.selections, b.selections, func(s, t selection) bool { return s.value == t.value })
}

// compareDiscriminators compares the values that select a schema, and what each of them selects.
func (c *Comparer) compareDiscriminators(r *result, old, current *shape) {
	oldOwner, owner := old.discriminatorOwner(), current.discriminatorOwner()
	if oldOwner == nil || owner == nil || old.schema.isSelected {
		return
	}
	oldProperty, property := oldOwner.discriminator.property, owner.discriminator.property
	if oldProperty != property {
		r.add("", Narrowed, changeText("the discriminator ", wording.Quote(oldProperty), wording.Quote(property)))
		return
	}
	was, is := old.selectionsOf(oldOwner), current.selectionsOf(owner)
	if lost := c.valuesOnlyIn(was, is, oldOwner); len(lost) > 0 {
		r.add("."+property, Narrowed, "no longer selects a branch with "+wording.ListOf(lost, wording.Quote))
	}
	if gained := c.valuesOnlyIn(is, was, owner); len(gained) > 0 {
		r.add("."+property, Widened, "now also selects a branch with "+wording.ListOf(gained, wording.Quote))
	}
	hasBreak := r.effects.has(breaks)
	for _, value := range slices.Sorted(maps.Keys(was)) {
		before, after := was[value].schema, is[value].schema
		if after == nil || c.likenesses.of(before, after) == identical {
			continue
		}
		selected := c.schemas(c.selected(before, oldOwner), c.selected(after, owner))
		switch {
		case !slices.Contains(old.parts, before): // a subtype, which only the discriminator leads to
			r.include("", selected)
		case !hasBreak && selected.effects.has(breaks): // the branches were compared without regard to their values
			r.add("."+property, Narrowed, "now selects a branch with "+wording.Quote(value)+" that can refuse old calls")
		}
	}
}

// selected returns a schema that a discriminator has selected, together with the keywords beside the discriminator.
func (c *Comparer) selected(s, owner *Schema) *Schema {
	if c.selections[pair{s, owner}] == nil {
		c.selections[pair{s, owner}] = &Schema{allOf: []*Schema{s, owner}, isSelected: true}
	}
	return c.selections[pair{s, owner}]
}

// valuesOnlyIn leaves out a name that its own schema refuses as a value, since no valid call has it.
func (c *Comparer) valuesOnlyIn(these, others map[string]selection, owner *Schema) []string {
	name := owner.discriminator.property
	return slices.DeleteFunc(slices.Sorted(maps.Keys(these)), func(value string) bool {
		s := these[value]
		allowsValue := func(f *form) bool {
			return !slices.ContainsFunc(f.parts, func(part *Schema) bool {
				return slices.ContainsFunc(part.properties, func(p property) bool {
					return p.name == name && !c.mayAccept(p.schema, stringValue(value))
				})
			})
		}
		return others[value].schema != nil ||
			s.isImplicit && !slices.ContainsFunc(c.shapeOf(c.selected(s.schema, owner)).forms, allowsValue)
	})
}

func (s *shape) discriminatorOwner() *Schema {
	for _, part := range s.parts {
		if part.discriminator != nil {
			return part
		}
	}
	return nil
}

// selectionsOf returns the selections by value. A shape that inherits the
// discriminator through some subtypes has only the selections of those.
func (s *shape) selectionsOf(owner *Schema) map[string]selection {
	all, leadToOwner := owner.discriminator.selections, s.parts[:slices.Index(s.parts, owner)]
	isInherited := slices.ContainsFunc(all, func(one selection) bool { return slices.Contains(leadToOwner, one.schema) })
	byValue := make(map[string]selection, len(all))
	for _, one := range all {
		if !isInherited || slices.Contains(s.parts, one.schema) {
			byValue[one.value] = one
		}
	}
	return byValue
}
