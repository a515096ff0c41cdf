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
	// composition is the first allOf, oneOf or anyOf. It has no key if there is none.
	composition Composition
	hasType     bool
	typeAt      document.Span
	properties  []edge
	byName      map[string]int
	items       edge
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
		e.earlier, e.via = append(earlier.earlier, earlier.Value), cmp.Or(e.via, earlier.via)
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
			s.Properties[i] = Property{Name: p.Key.Text, At: m.doc.Span(p.Key)}
			s.Properties[i].Schema, s.Properties[i].via = m.below(p)
		}
	}
	return s
}

func (m *merger) below(e edge) (*Schema, *Trail) {
	var child *Schema
	var end link
	if len(e.earlier) == 0 {
		child, end = m.schemaAt(e.Value)
	} else {
		child, end = m.intersection(append(e.earlier, e.Value))
	}
	if end.reason != nil {
		m.reasons = append(m.reasons, end.reason)
	}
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
		case "properties":
			m.addProperties(field.Value, via)
		default:
			own.set(name, field.Value)
		}
	}
	own.finish()
	if m.objects > 1 {
		m.narrow(own.Schema)
	}
}

// mergeComposition merges all members of an allOf, and the X of "X or null". Other alternatives are left out.
func (m *merger) mergeComposition(parent *document.Node, keyword string, field document.Member, via *Trail) {
	found, members := Composition{Schema: m.Schema, Keyword: field}, slices.Collect(field.Value.Items())
	if keyword != "allOf" {
		members = slices.DeleteFunc(members, m.isOnlyNull)
		if len(members) == 1 {
			found.Branch, m.Nullable = members[0], m.Nullable || field.Value.Len() > 1
		} else {
			members = nil
		}
	}
	if m.composition.Keyword.Key == nil {
		m.composition = found
	}
	if m.merged == nil {
		m.merged, m.path = map[*document.Node]bool{parent.Identity(): true}, []link{{node: parent}}
	}
	for _, member := range members {
		m.mergeMember(m.follow(member), via)
	}
}

// isOnlyNull recognizes the branches that generators write to allow null.
func (b *builder) isOnlyNull(branch *document.Node) bool {
	n := b.follow(branch).node
	if types := n.Get("type"); types != nil {
		names, nullable := typeNames(types)
		return nullable && len(names) == 0
	}
	if enum := n.Get("enum"); enum != nil {
		return enum.Len() == 1 && enum.Item(0).IsNull()
	}
	return n.Get("const").Is(document.Null) || n.Len() == 1 && nswag.True(n.Get("nullable"))
}

func (m *merger) mergeMember(end link, via *Trail) {
	if end.reason != nil {
		m.reasons = append(m.reasons, end.reason)
	}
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
			// Within one map, JSON's second properties replaces the entries of its first.
			if m.objects > 1 {
				property = property.after(m.properties[i])
			}
			m.properties[i] = property
			continue
		}
		if m.byName != nil {
			m.byName[key.Text] = len(m.properties)
		}
		m.properties = append(m.properties, property)
	}
}

func (m *merger) setType(s *Schema, owner *document.Node, field document.Member) {
	names, nullable := typeNames(field.Value)
	m.hasType, m.typeAt = m.hasType || len(names) > 0 || nullable, m.doc.MemberSpan(field)
	s.Nullable = s.Nullable || nullable
	if len(names) == 0 && nullable {
		names = []string{"null"}
	}
	s.Types = slices.DeleteFunc(names, func(name string) bool {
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
	s, isComposed := m.Schema, m.composition.Keyword.Key != nil
	if isComposed {
		s.reasons = append(s.reasons, doubt(ComposedSchema, m.doc.Span(m.composition.Keyword.Key), m.composition))
	}
	switch {
	case !m.hasType && !isComposed:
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
