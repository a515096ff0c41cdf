package mapper

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

// merger reads one schema, with its allOf members merged in. Later members win, and its own keywords last.
type merger struct {
	*builder
	keywords
	// composition is the first allOf, oneOf or anyOf.
	composition document.Member
	hasType     bool
	typeAt      document.Span
	properties  []edge
	byName      map[string]int
	items       edge

	// merged holds the members met so far, and is true for those still being read.
	merged map[*document.Node]bool
	path   []link
}

// edge leads to a schema that is not read yet.
type edge struct {
	document.Member
	via *Trail
}

// read returns the schema that a map stands for, with all that lies below it.
// The schema is registered first, so that a recursive one finds itself.
func (b *builder) read(object nswag.Object) *Schema {
	s := &Schema{Node: object.Node, At: b.doc.Span(object.Node), doc: b.doc, written: object.Node}
	b.schemas[object.Node.Identity()] = s
	m := merger{builder: b, keywords: keywords{Schema: s}}
	m.merge(object, nil)
	m.finish()
	m.judge()
	m.quoteValues()

	// Under a supported type, the keywords of other types mean nothing.
	anyType := len(s.Types) == 0
	if m.items.Value.Is(document.Map) && (anyType || s.Is("array")) {
		s.Items, s.itemsVia = m.below(m.items)
	}
	if len(m.properties) > 0 && (anyType || s.Is("object")) {
		s.Properties = make([]Property, len(m.properties))
		for i, p := range m.properties {
			s.Properties[i] = Property{Name: p.Key.Text, At: b.doc.Span(p.Key)}
			s.Properties[i].Schema, s.Properties[i].via = m.below(p)
		}
	}
	return s
}

func (m *merger) below(e edge) (*Schema, *Trail) {
	child, end := m.schemaAt(e.Member)
	if end.reason != nil {
		m.reasons = append(m.reasons, end.reason)
	}
	return child, e.via.then(end.ref)
}

// schemaAt returns the schema that a member's value stands for, and the link that led to it.
func (b *builder) schemaAt(member document.Member) (*Schema, link) {
	end := b.follow(member.Value)
	if !end.node.Is(document.Map) {
		return &Schema{opaque: true, At: b.doc.Span(member.Value)}, end
	}
	if s := b.schemas[end.node.Identity()]; s != nil {
		return s, end
	}
	return b.read(b.model.Schema(end.node)), end
}

func (m *merger) merge(object nswag.Object, via *Trail) {
	m.reasons = append(m.reasons, m.quirks(object)...)
	m.ReadOnly = m.ReadOnly || nswag.True(object.Node.Get("readOnly"))
	for name, field := range object.Fields() {
		if (name == "allOf" || name == "oneOf" || name == "anyOf") && field.Value.Len() > 0 && m.composition.Key == nil {
			m.composition = field
		}
		if name == "allOf" {
			m.mergeMembers(object.Node, field.Value, via)
		}
	}
	for name, field := range object.Fields() {
		switch name {
		case "type":
			m.setType(object.Node, field)
		case "items":
			m.items = edge{field, via}
		case "properties":
			m.addProperties(field.Value, via)
		default:
			m.set(name, field.Value)
		}
	}
}

func (m *merger) mergeMembers(parent, members *document.Node, via *Trail) {
	if m.merged == nil {
		m.merged = map[*document.Node]bool{parent.Identity(): true}
		m.path = []link{{node: parent}}
	}
	for member := range members.Items() {
		end := m.follow(member)
		if end.reason != nil {
			m.reasons = append(m.reasons, end.reason)
		}
		if !end.node.Is(document.Map) {
			m.opaque = true
			continue
		}
		identity := end.node.Identity()
		if open, met := m.merged[identity]; met {
			if open && !m.opaque {
				steps := append(slices.Clone(m.path[indexOfNode(m.path, end.node)+1:]), end)
				m.reasons, m.opaque = append(m.reasons, m.referenceCycle(steps)), true
			}
			continue
		}
		m.merged[identity], m.path = true, append(m.path, end)
		// A property's trail names the outermost member that it comes through.
		m.merge(m.model.Schema(end.node), cmp.Or(via, via.then(end.ref)))
		m.merged[identity], m.path = false, m.path[:len(m.path)-1]
	}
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
		property := edge{document.Member{Key: key, Value: value}, via}
		if i, repeated := m.byName[key.Text]; repeated {
			if m.hasShape(value) { // one that only adds wording doesn't hide the first
				m.properties[i] = property
			}
			continue
		}
		if m.byName != nil {
			m.byName[key.Text] = len(m.properties)
		}
		m.properties = append(m.properties, property)
	}
}

func (m *merger) hasShape(n *document.Node) bool {
	for name := range m.model.Schema(n).Fields() {
		if slices.Contains([]string{"type", "$ref", "properties", "items", "allOf", "oneOf", "anyOf"}, name) {
			return true
		}
	}
	return false
}

func (m *merger) setType(owner *document.Node, field document.Member) {
	names, nullable := typeNames(field.Value)
	m.hasType, m.typeAt, m.Nullable = len(names) > 0 || nullable, m.doc.MemberSpan(field), m.Nullable || nullable
	if len(names) == 0 && nullable {
		names = []string{"null"}
	}
	m.Types = slices.DeleteFunc(names, func(name string) bool {
		if slices.Contains(Types, name) {
			return false
		}
		details := UnknownType{Subject: subjectOf(m.doc, owner), Name: name, Written: field.Value}
		for item := range field.Value.Items() {
			if item.Text == name {
				details.Written = item
			}
		}
		m.reasons = append(m.reasons, drop(UnsupportedType, m.typeAt, details))
		return true
	})
}

func (m *merger) judge() {
	s := m.Schema
	if m.composition.Key != nil {
		s.reasons = append(s.reasons, doubt(ComposedSchema, m.doc.Span(m.composition.Key), Composition{s, m.composition}))
	}
	switch {
	case !m.hasType && m.composition.Key == nil:
		s.reasons = append(s.reasons, doubt(UntypedSchema, s.At, NoType{s}))
	case len(s.Types) > 1:
		s.reasons = append(s.reasons, doubt(UntypedSchema, m.typeAt, SeveralTypes{s}))
	case s.Is("array") && !m.items.Value.Is(document.Map):
		s.reasons = append(s.reasons, doubt(UntypedSchema, m.typeAt, NoItems{s}))
	}
}

// quoteValues keeps a string's 02134 from becoming 2134: NSwag reads YAML's scalars as text.
func (m *merger) quoteValues() {
	quote := func(value **document.Node) {
		if (*value).IsScalar() && (*value).Kind != document.String {
			text := **value
			text.Kind = document.String
			m.Unquoted, *value = append(m.Unquoted, *value), &text
		}
	}
	if len(m.Types) == 1 && m.Is("string") {
		quote(&m.Default)
		for i := range m.Enum {
			quote(&m.Enum[i])
		}
	}
}
