package mapper

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// merger reads one schema, with its allOf members merged in, and then its own keywords.
type merger struct {
	*builder
	*Schema
	compositions []composed
	// skipped are the members that the gateway ignores.
	skipped []*document.Node
	// repeated is the key of the first property that a second member defines.
	repeated *document.Node

	hasType    bool
	typeAt     document.Span
	properties []edge
	byName     map[string]int
	// values is the schema under additionalProperties, if the gateway reads that.
	items, values edge
	// objects counts the maps that are merged in so far.
	objects int

	// merged holds the members met so far, and is true for those still being read.
	merged map[*document.Node]bool
	path   []link
}

// edge leads to a schema that is not read yet.
type edge struct {
	document.Member
	via *Trail
	// earlier are the schemas that earlier members of an allOf gave for the same property or items.
	earlier []*document.Node
}

func (e edge) after(earlier edge) edge {
	if earlier.Value.Is(document.Map) {
		e.earlier, e.via = earlier.earlier, cmp.Or(e.via, earlier.via)
		e.earlier = append(e.earlier, earlier.Value)
	}
	return e
}

// schemaAt returns the schema that a node means, and the link that led to it.
func (b *builder) schemaAt(n *document.Node) (*Schema, link) {
	end := b.follow(n)
	if !end.node.Is(document.Map) {
		return &Schema{opaque: true, At: b.doc.Span(n)}, end
	}
	if s := b.schemas[end.node.Identity()]; s != nil {
		return s, end
	}
	return b.read(b.model.Schema(end.node)), end
}

// read returns the schema of a map, with all that is below it.
// The schema is registered first, so that a recursive one finds itself.
func (b *builder) read(object nswag.Object) *Schema {
	m := b.newMerger(object.Node)
	b.schemas[object.Node.Identity()] = m.Schema
	m.merge(object, nil)
	return m.complete()
}

func (b *builder) newMerger(n *document.Node) merger {
	return merger{builder: b, Schema: &Schema{Node: n, At: b.doc.Span(n), source: b.doc, written: n}}
}

// complete judges what is merged, and reads the schemas below it.
func (m *merger) complete() *Schema {
	s := m.Schema
	if m.objects > 1 {
		s.sortKeywords()
	}
	m.judgeType()
	s.omitKeywords(m.profile.Keywords)
	m.quoteValues()

	// Under a supported type, the keywords of other types mean nothing.
	anyType := len(s.Types) == 0
	if m.items.Value.Is(document.Map) && (anyType || s.Is("array")) {
		s.Items, s.itemsVia = m.below(m.items)
	}
	if len(m.properties) > 0 && (anyType || s.Is("object")) {
		m.readProperties()
	}
	if m.values.Value.Is(document.Map) && s.Is("object") {
		s.AdditionalProperties, s.additionalVia = m.below(m.values)
	}
	return s
}

func (m *merger) readProperties() {
	s := m.Schema
	s.Properties = make([]Property, 0, len(m.properties))
	var leftOut map[string]bool
	for _, p := range m.properties {
		// NSwag knows readOnly only on the property itself, and not on the target of its $ref.
		if m.profile.ReadOnly == Ignores && nswag.True(p.Value.Folded("readOnly")) {
			if leftOut == nil {
				leftOut = map[string]bool{}
			}
			leftOut[p.Key.Text] = true
			continue
		}
		child, via := m.below(p)
		s.Properties = append(s.Properties, Property{Name: p.Key.Text, Schema: child, At: m.doc.Span(p.Key), via: via})
	}
	if leftOut != nil {
		s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return leftOut[name] })
	}
}

// note gives the schema a reason, unless that is nil.
func (m *merger) note(reason *Reason) {
	if reason != nil {
		m.reasons = append(m.reasons, reason)
	}
}

func (m *merger) below(e edge) (*Schema, *Trail) {
	var child *Schema
	var end link
	if len(e.earlier) == 0 {
		child, end = m.schemaAt(e.Value)
	} else {
		child, end = m.intersection(append(e.earlier, e.Value))
	}
	m.note(end.reason)
	return child, e.via.then(end.ref)
}

func (m *merger) merge(object nswag.Object, via *Trail) {
	m.reasons = append(m.reasons, m.quirks(object)...)
	m.ReadOnly = m.ReadOnly || nswag.True(object.Node.Get("readOnly"))
	for name, field := range object.Fields() {
		if (name == "allOf" || name == "oneOf" || name == "anyOf") && field.Value.Len() > 0 {
			m.mergeComposition(object.Node, name, field, via)
		}
	}
	m.objects++
	own := keywords{Schema: m.Schema}
	if m.objects > 1 {
		own.Schema = &Schema{}
	}
	for name, field := range object.Fields() {
		switch name {
		case "type":
			m.setType(own.Schema, object.Node, field)
		case "items":
			m.items = edge{Member: field, via: via}.after(m.items)
		case "additionalProperties":
			if m.profile.AdditionalProperties == Reads && field.Value.Is(document.Map) {
				m.values = edge{Member: field, via: via}.after(m.values)
			}
		case "properties":
			m.addProperties(field.Value, via)
		default:
			own.set(name, field.Value)
		}
	}
	if m.profile.Keywords.ExclusiveRange == Ignores {
		own.exclusiveMinimum, own.exclusiveMaximum = false, false
	}
	if m.profile.AllOfRequired == Ignores && m.merged != nil {
		properties := object.Field("properties").Value
		isElsewhere := func(name string) bool { return m.index.Member(properties, name).Key == nil }
		own.Required = slices.DeleteFunc(own.Required, isElsewhere)
	}
	own.finish()
	if m.objects > 1 {
		m.narrow(own.Schema)
	}
}

func (m *merger) mergeMember(end link, via *Trail) {
	m.note(end.reason)
	if !end.node.Is(document.Map) {
		m.opaque = true
		return
	}
	identity := end.node.Identity()
	if open, met := m.merged[identity]; met {
		if open && !m.opaque {
			steps := append(slices.Clone(m.path[indexOfNode(m.path, end.node)+1:]), end)
			m.reasons, m.opaque = append(m.reasons, m.referenceCycle(steps)), true
		}
		return
	}
	if m.merged == nil {
		m.merged = map[*document.Node]bool{}
	}
	m.merged[identity], m.path = true, append(m.path, end)
	// A property's trail names the outermost member that it comes through.
	m.merge(m.model.Schema(end.node), cmp.Or(via, via.then(end.ref)))
	m.merged[identity], m.path = false, m.path[:len(m.path)-1]
}

func (m *merger) addProperties(properties *document.Node, via *Trail) {
	m.reasons = append(m.reasons, m.dictionaryQuirks(properties)...)
	if len(m.properties) > 0 && m.byName == nil {
		m.byName = map[string]int{}
		for i, p := range m.properties {
			m.byName[p.Key.Text] = i
		}
	}
	for key, value := range properties.Members() {
		property := edge{Member: document.Member{Key: key, Value: value}, via: via}
		if i, repeated := m.byName[key.Text]; repeated {
			m.properties[i] = m.redefine(m.properties[i], property)
			continue
		}
		if m.byName != nil {
			m.byName[key.Text] = len(m.properties)
		}
		m.properties = append(m.properties, property)
	}
}

// redefine returns what becomes of a property that is defined again.
func (m *merger) redefine(earlier, later edge) edge {
	// Within one map, JSON's second properties replaces the entries of its first.
	if m.objects == 1 {
		return later
	}
	m.repeated = cmp.Or(m.repeated, later.Key)
	switch m.profile.AllOfRepeatedProperty {
	case TakesFirst:
		return earlier
	case TakesLast:
		return later
	default:
		return later.after(earlier)
	}
}
