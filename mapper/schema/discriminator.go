package schema

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

// Implicit is the text of a [Selection] whose value is the name of its schema, and is in no mapping.
const Implicit = "implicit"

// implicitKey lists the implicit values of a saved discriminator. The mapping beside it is complete.
const implicitKey = "x-implicit"

// readDiscriminator adds the selections, sorted by value.
func (r *Reader) readDiscriminator(owner *Schema) {
	d := owner.Get(Discriminator)
	d.Text = cmp.Or(d.Text, d.Value.Folded("propertyName").Scalar())
	byValue, isMapped := map[string]Entry{}, map[*Schema]bool{}
	implicit := scalars(d.Value.Get(implicitKey))
	for key, pointer := range d.Value.Folded("mapping").Members() {
		e := Entry{Keyword: Selection, Name: key.Text, Schema: r.mappedSchema(pointer.Scalar())}
		if slices.Contains(implicit, e.Name) {
			e.Text = Implicit
		}
		byValue[e.Name], isMapped[e.Schema] = e, true
	}
	if d.Value.Get(implicitKey) == nil {
		for _, option := range r.namedOptions(owner) {
			s, end := r.named(option.node, option.name), r.End(option.node)
			value := cmp.Or(end.Get("x-discriminator-value").Scalar(),
				end.Get("x-ms-discriminator-value").Scalar(), option.name)
			if _, isTaken := byValue[value]; !isTaken && !isMapped[s] {
				byValue[value] = Entry{Keyword: Selection, Name: value, Text: Implicit, Schema: s}
			}
		}
	}
	entries := owner.With(d)
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		entries = append(entries, byValue[value])
	}
	entries.Sort()
	owner.Entries = entries
}

// mappedSchema follows a value of a mapping, which is a reference or the name of a schema.
func (r *Reader) mappedSchema(pointer string) *Schema {
	target := r.index.Member(r.components(), pointer).Value
	if strings.HasPrefix(pointer, "#") {
		target = r.Follow(pointer)
	}
	if target == nil {
		return New(Entry{Keyword: UnresolvedRef, Text: r.unresolved(pointer)})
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
func (r *Reader) namedOptions(owner *Schema) []namedNode {
	var options []namedNode
	for _, union := range []*Keyword{OneOf, AnyOf} {
		for _, branch := range owner.All(union) {
			if target := r.Target(branch.Value); target != nil {
				options = append(options, namedNode{lastSegment(branch.Value.Folded("$ref").Scalar()), target})
			}
		}
		if owner.Has(union) {
			return options
		}
	}
	seen := map[*document.Node]bool{owner.Node.Identity(): true}
	for queue := []*document.Node{owner.Node}; len(queue) > 0; queue = queue[1:] {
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
		for name, subtype := range r.components().Members() {
			for member := range subtype.Folded(AllOf.Name).Items() {
				for _, target := range r.Chain(member)[1:] {
					r.subtypes[target.Identity()] = append(r.subtypes[target.Identity()], namedNode{name.Text, subtype})
				}
			}
		}
	}
	return r.subtypes[base.Identity()]
}

func (w *Writer) appendDiscriminator(out []byte, s *Schema) []byte {
	out = document.AppendQuoted(AppendKey(append(out, '{'), "propertyName"), s.Get(Discriminator).Text)
	out = append(AppendKey(out, Selection.Name), '{')
	var implicit []string
	for _, e := range s.All(Selection) {
		out = append(AppendKey(out, e.Name), w.pointerTo(e.Schema)...)
		if e.Text == Implicit {
			implicit = append(implicit, e.Name)
		}
	}
	return append(appendStrings(AppendKey(append(out, '}'), implicitKey), implicit), '}')
}
