package accept

import (
	"cmp"
	"slices"

	"xmcplint/mapper/document"
)

// PreviewComparer compares an input with one of which only a preview is known, as in a snapshot of
// format 1 or in a gateway's tool list. It first reduces the new input to what such a preview holds,
// so that a keyword that was always there doesn't look new.
type PreviewComparer struct {
	comparer *Comparer
	reduced  map[*Schema]*Schema
}

// NewPreviewComparer returns a comparer that has seen no schema yet.
func NewPreviewComparer() *PreviewComparer {
	p := &PreviewComparer{NewComparer(), map[*Schema]*Schema{}}
	p.comparer.oldIsPreview = true
	return p
}

// Compare is like [Comparer.Compare].
func (p *PreviewComparer) Compare(preview *document.Node, current Input) []Change {
	reader := NewReader(preview)
	reader.convertsValues = true
	old := Input{Parameters: anything, Body: p.reduce(reader.Schema(preview))}
	// In a preview, one object holds the parameters and the body's properties.
	whole := merger{Schema: &Schema{}, visited: map[*Schema]bool{}}
	if current.Body != nil {
		whole.merge(referenced(current.Body))
		if len(whole.properties) == 0 && len(whole.branches) == 1 {
			whole.merge(whole.branches[0])
		}
	}
	if current.Parameters != nil {
		whole.merge(current.Parameters)
	}
	flat := &Schema{types: objectType.set(), properties: whole.properties, required: whole.required}
	return p.comparer.Compare(old, Input{Parameters: anything, Body: p.reduce(flat)})
}

// reduce keeps the keywords of a format 1 preview. It also keeps the branches of a schema that has
// nothing else, so that X can be compared with "X or null".
func (p *PreviewComparer) reduce(s *Schema) *Schema {
	if known := p.reduced[s]; known != nil {
		return known
	}
	m := merger{Schema: &Schema{}, visited: map[*Schema]bool{}}
	p.reduced[s] = m.Schema
	m.merge(referenced(s))
	for _, n := range s.notes {
		if n.keyword == "description" && s.isParameter {
			m.setNote(n.keyword, n.json)
		}
	}
	for i, property := range m.properties {
		m.properties[i].schema = p.reduce(property.schema)
	}
	if m.items != nil {
		m.items = p.reduce(m.items)
	}
	if m.types == 0 && m.items == nil && len(m.properties) == 0 {
		for _, branch := range m.branches {
			m.anyOf = append(m.anyOf, p.reduce(branch))
		}
	}
	return m.Schema
}

// referenced returns the schema that NSwag uses in place of s: the target of its $ref, or of its only member.
func referenced(s *Schema) *Schema {
	for visited := map[*Schema]bool{}; s.hasMembers() && !visited[s]; {
		visited[s] = true
		members := slices.Collect(s.members())
		hasContent := s.types != 0 || len(s.properties) > 0 || len(s.enum) > 0 || s.hasLimit("multipleOf") ||
			s.additional != nil && s.additional != nothing && s.additional != anything
		if s.ref == nil && (len(members) > 1 || members[0].name == "" || hasContent) {
			break
		}
		s = members[0]
	}
	return s
}

// merger combines allOf members as format 1 did: a later keyword replaces an earlier one.
type merger struct {
	*Schema
	branches  []*Schema
	visited   map[*Schema]bool
	positions map[string]int
}

func (m *merger) merge(s *Schema) {
	if m.visited[s] {
		return
	}
	m.visited[s] = true
	for _, member := range s.allOf {
		m.merge(referenced(member))
	}
	for _, branch := range slices.Concat(s.anyOf, s.oneOf) {
		if !meansNoValue(branch) {
			m.branches = append(m.branches, branch)
		}
	}
	m.types = cmp.Or(s.types&^nullType.set(), m.types)
	m.pattern, m.format, m.items = cmp.Or(s.pattern, m.pattern), cmp.Or(s.format, m.format), cmp.Or(s.items, m.items)
	m.uniqueItems = m.uniqueItems || s.uniqueItems
	m.required = append(m.required, s.required...)
	if len(s.enum) > 0 {
		m.enum = s.enum
	}
	for _, l := range s.limits {
		m.limits = append(slices.DeleteFunc(m.limits, func(other limit) bool { return other.keyword == l.keyword }), l)
	}
	for _, n := range s.notes {
		if n.keyword == "description" || n.keyword == "default" {
			m.setNote(n.keyword, n.json)
		}
	}
	for _, p := range s.properties {
		m.mergeProperty(p)
	}
}

func (m *merger) mergeProperty(p property) {
	if m.positions == nil {
		m.positions = map[string]int{}
	}
	s := p.schema
	switch i, repeated := m.positions[p.name]; {
	case !repeated:
		m.positions[p.name], m.properties = len(m.properties), append(m.properties, p)
	case s.name != "" || s.types != 0 || len(s.properties) > 0 || s.items != nil || s.hasMembers():
		m.properties[i] = p
	}
}

// skipUnrecorded reports whether the old preview has no type here, and may have had branches that it left out.
func (c *Comparer) skipUnrecorded(r *result, old, current *Schema) bool {
	if old.types != 0 || old.items != nil || len(old.properties) > 0 || len(old.anyOf) > 0 {
		return false
	}
	if len(current.anyOf) > 0 {
		return true
	}
	if current.types == 0 || old.enum != nil {
		return false
	}
	r.add("", NotRecorded, "is now "+c.shapeOf(current).typeName()+"; the old list doesn't say what it was")
	return true
}
