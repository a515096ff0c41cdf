package mapper

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
	"xmcplint/mapper/schema"
)

// merger projects one schema to its preview. It takes the members that the gateway reads, and then the schema itself.
type merger struct {
	*builder
	*Schema
	// parts are those that are merged in so far, and vias has the trail to each.
	parts        schema.Parts
	vias         []*Trail
	compositions []composed
	// skipped are the members that the gateway ignores.
	skipped schema.Entries
	// repeated is the key of the first property that a second member defines.
	repeated *document.Node

	hasType bool
	typeAt  document.Span
	// These have the declarations that count: of each property, of the items, and of additionalProperties.
	properties    [][]schema.Use
	items, values []schema.Use

	// merged holds the members met so far, and is true for those still being read.
	merged map[*document.Node]bool
	path   []link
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
	return b.read(b.model.Schema(end.node), end.own), end
}

// read returns the schema of a map, with all that is below it.
// The schema is registered first, so that a recursive one finds itself.
func (b *builder) read(object nswag.Object, own *schema.Schema) *Schema {
	m := b.newMerger(object.Node)
	b.schemas[object.Node.Identity()] = m.Schema
	m.merge(object, own, nil)
	return m.complete()
}

func (b *builder) newMerger(n *document.Node) merger {
	return merger{builder: b, Schema: &Schema{Node: n, At: b.doc.Span(n), source: b.doc, written: n}}
}

// complete judges what is merged, and reads the schemas below it.
func (m *merger) complete() *Schema {
	s := m.Schema
	if len(m.parts) > 1 {
		m.narrowTypes()
	}
	s.Required = distinct(s.Required)
	m.chooseDeclarations()
	m.judgeType()
	s.omitKeywords(m.profile.Keywords)
	m.quoteValues()

	// Under a supported type, the keywords of other types mean nothing.
	anyType := len(s.Types) == 0
	if len(m.items) > 0 && (anyType || s.Is("array")) {
		s.Items, s.itemsVia = m.below(m.items)
	}
	if len(m.properties) > 0 && (anyType || s.Is("object")) {
		m.readProperties()
	}
	if len(m.values) > 0 && s.Is("object") {
		s.AdditionalProperties, s.additionalVia = m.below(m.values)
	}
	return s
}

func (m *merger) chooseDeclarations() {
	m.properties, m.items = m.parts.Properties(), m.mapsUnder(schema.Items)
	if m.profile.AdditionalProperties == Reads {
		m.values = m.mapsUnder(schema.AdditionalProperties)
	}
	for i, declarations := range m.properties {
		if len(declarations) == 1 {
			continue
		}
		m.repeated = cmp.Or(m.repeated, declarations[1].Key)
		switch m.profile.AllOfRepeatedProperty {
		case TakesFirst:
			m.properties[i] = declarations[:1]
		case TakesLast:
			m.properties[i] = declarations[len(declarations)-1:]
		default:
		}
	}
}

// mapsUnder returns the uses of a keyword that describe a value, and are not just true or false.
func (m *merger) mapsUnder(k *schema.Keyword) []schema.Use {
	return slices.DeleteFunc(m.parts.Uses(k), isNoMap)
}

func isNoMap(u schema.Use) bool { return !u.Value.Is(document.Map) }

func (m *merger) readProperties() {
	s := m.Schema
	s.Properties = make([]Property, 0, len(m.properties))
	leftOut := map[string]bool{}
	for _, declarations := range m.properties {
		p := declarations[len(declarations)-1]
		// NSwag knows readOnly only on the property itself, and not on the target of its $ref.
		if m.profile.ReadOnly == Ignores && nswag.True(p.Value.Folded("readOnly")) {
			leftOut[p.Name] = true
			continue
		}
		child, via := m.below(declarations)
		s.Properties = append(s.Properties, Property{Name: p.Name, Schema: child, At: m.doc.Span(p.Key), via: via})
	}
	s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return leftOut[name] })
}

// note gives the schema a reason, unless that is nil.
func (m *merger) note(reason *Reason) {
	if reason != nil {
		m.reasons = append(m.reasons, reason)
	}
}

// below returns the schema of a property or of items, and the trail to it.
func (m *merger) below(declarations []schema.Use) (*Schema, *Trail) {
	var via *Trail
	var nodes []*document.Node
	for i, declaration := range declarations {
		if !isNoMap(declaration) || i == len(declarations)-1 {
			nodes, via = append(nodes, declaration.Value), cmp.Or(m.vias[declaration.Part], via)
		}
	}
	child, end := m.intersection(nodes)
	m.note(end.reason)
	return child, via.then(end.ref)
}

func (m *merger) merge(object nswag.Object, own *schema.Schema, via *Trail) {
	m.reasons = append(m.reasons, m.quirks(object)...)
	for _, members := range own.Compositions() {
		if members[0].Keyword != schema.Ref {
			m.mergeComposition(own.Node, members, via)
		}
	}
	m.parts, m.vias = append(m.parts, own), append(m.vias, via)
	if written := typeOf(own); written.Keyword != nil {
		m.addType(own.Node, written.Member)
	}
	m.reasons = append(m.reasons, m.dictionaryQuirks(own.Node.Get(schema.Properties.Name))...)
	m.Description = cmp.Or(own.Get(schema.Description).Text, m.Description)
	m.ReadOnly = m.ReadOnly || own.Has(schema.ReadOnly)
	m.Nullable = m.Nullable || own.Has(own.Dialect.NullableKeyword())
	m.addKeywords(own)

	required := own.Names(schema.Required)
	if m.profile.AllOfRequired == Ignores && m.merged != nil {
		declared := slices.Sorted(slices.Values(own.Names(schema.Properties)))
		required = slices.DeleteFunc(required, func(name string) bool {
			_, isDeclared := slices.BinarySearch(declared, name)
			return !isDeclared
		})
	}
	m.Required = append(m.Required, required...)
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
	m.merge(m.model.Schema(end.node), end.own, cmp.Or(via, via.then(end.ref)))
	m.merged[identity], m.path = false, m.path[:len(m.path)-1]
}
