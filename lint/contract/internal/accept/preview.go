package accept

import (
	"cmp"
	"slices"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// A preview holds only some keywords, and no members. It is compared with an outline of the other side: that
// side's schemas, cut down to what the preview could say. So a keyword that was always there doesn't look new.

// PreviewComparer compares an input with an older one of which only a
// preview is known, as in a snapshot of format 1 or in a gateway's tool list.
type PreviewComparer struct {
	comparer *Comparer
	outlines map[*Schema]*Schema
}

// NewPreviewComparer returns a comparer that has seen no schema yet.
func NewPreviewComparer() *PreviewComparer {
	p := &PreviewComparer{NewComparer(), map[*Schema]*Schema{}}
	p.comparer.oldIsPreview = true
	return p
}

// Compare is like [Comparer.Compare].
func (p *PreviewComparer) Compare(preview *document.Node, current Input) []Change {
	old := p.outline(ReadPreview(preview).Body)
	// In a preview, one object holds the parameters and the body's properties.
	var parts schema.Parts
	if current.Body != nil {
		parts = appendParts(nil, current.Body, map[*Schema]bool{})
		if branches := branchesOf(parts); len(branches) == 1 && !parts.Has(schema.Properties) {
			parts = appendParts(parts, branches[0].Schema, map[*Schema]bool{})
		}
	}
	parts = append(parts, orAnything(current.Parameters))
	whole := schema.New(p.outlineProperties(parts)...)
	whole.Types = schema.Object
	return p.comparer.Compare(Input{Parameters: schema.Anything, Body: old}, Input{Parameters: schema.Anything, Body: whole})
}

// outline combines allOf members as format 1 did: a later keyword replaces an earlier one. It also
// keeps the branches of a schema that has nothing else, so that X can be compared with "X or null".
func (p *PreviewComparer) outline(s *Schema) *Schema {
	if known := p.outlines[s]; known != nil {
		return known
	}
	flat, parts := &Schema{}, appendParts(nil, s, map[*Schema]bool{})
	p.outlines[s] = flat
	entries := p.outlineProperties(parts)
	for _, part := range parts {
		flat.Types = cmp.Or(part.Types&^schema.Null, flat.Types)
		if part.Has(schema.Enum) {
			flat.Values = part.Values
		}
		for e := range part.Where(isInFormat1) {
			entries = entries.With(e)
		}
	}
	if s.Node == nil && s.Has(schema.Description) { // a parameter's own, which counts even beside a $ref
		entries = entries.With(s.Get(schema.Description))
	}
	if items := entries.Get(schema.Items); items.Schema != nil {
		items.Schema = p.outline(items.Schema)
		entries = entries.With(items)
	}
	if flat.Types == 0 && !entries.Has(schema.Items) && !entries.Has(schema.Properties) {
		for _, branch := range branchesOf(parts) {
			entries = append(entries, schema.Entry{Keyword: schema.AnyOf, Schema: p.outline(branch.Schema)})
		}
	}
	flat.Entries = entries
	return flat
}

func isInFormat1(k *schema.Keyword) bool {
	return k == schema.Description || k == schema.Items || slices.Contains(mapper.PreviewKeywords, k)
}

// outlineProperties returns the entries of properties and required. Of a property's
// declarations, format 1 took the last that says what kind of value it is.
func (p *PreviewComparer) outlineProperties(parts schema.Parts) schema.Entries {
	var entries schema.Entries
	for _, declarations := range parts.Properties() {
		chosen := *declarations[0].Entry
		for _, later := range declarations[1:] {
			if s := later.Schema; s.Name != "" || len(s.Members()) > 0 || !isUnrecorded(s) {
				chosen = *later.Entry
			}
		}
		chosen.Schema = p.outline(chosen.Schema)
		entries = append(entries, chosen)
	}
	for _, required := range parts.Uses(schema.Required) {
		entries = append(entries, *required.Entry)
	}
	return entries
}

// appendParts appends the members of a schema's allOf, and then the schema, with references read as NSwag does.
func appendParts(parts schema.Parts, s *Schema, visited map[*Schema]bool) schema.Parts {
	if visited[s] {
		return parts
	}
	visited[s] = true
	if target := s.Get(schema.Ref).Schema; target != nil {
		return appendParts(parts, target, visited)
	}
	if only := s.StandsForMember().Schema; only != nil && only.Name != "" {
		return appendParts(parts, only, visited)
	}
	for _, member := range s.All(schema.AllOf) {
		parts = appendParts(parts, member.Schema, visited)
	}
	return append(parts, s)
}

func branchesOf(parts schema.Parts) []schema.Use {
	branches := slices.Concat(parts.Uses(schema.AnyOf), parts.Uses(schema.OneOf))
	return slices.DeleteFunc(branches, func(branch schema.Use) bool { return meansNoValue(branch.Schema) })
}

func isUnrecorded(s *Schema) bool {
	return s.Types == 0 && !s.Has(schema.Items) && !s.Has(schema.Properties) && !s.Has(schema.AnyOf)
}

// skipUnrecorded reports whether the old preview has no type here, and may have had branches that it left out.
func (c *Comparer) skipUnrecorded(r *result, old, current *Schema) bool {
	switch {
	case !isUnrecorded(old):
		return false
	case current.Has(schema.AnyOf):
		return true
	case current.Types == 0 || old.Values != nil:
		return false
	}
	r.add("", NotRecorded, "is now "+c.shapeOf(current).typeName()+"; the old list doesn't say what it was")
	return true
}
