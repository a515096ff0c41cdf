package bundle

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// convertSchema changes the few keywords that differ, in one schema but not those below it.
func (b *bundler) convertSchema(s *node) {
	if s.get("nullable") == nil {
		s.rename("x-nullable", "nullable")
	}
	convertTypes(s)
	if kind := s.get("type"); kind.scalar() == "file" {
		replaceAll(s, []string{"type"}, "type", kind.newText("string"))
		replaceAll(s, []string{"format"}, "format", kind.newText("binary"))
	}
	b.convertTuple(s)
	if name := s.get("discriminator"); name.scalar() != "" {
		discriminator := name.newMap()
		discriminator.put("propertyName", name)
		replaceAll(s, []string{"discriminator"}, "discriminator", discriminator)
	}
	b.keepCollectionFormat(s)
}

// convertTypes replaces a list of types and the type null. OpenAPI 3.0 has neither.
func convertTypes(s *node) {
	written := s.get("type")
	if !written.is(document.List) && written.scalar() != "null" {
		return
	}
	isNull := func(kind *node) bool { return kind.text == "null" }
	types := slices.DeleteFunc(textsOf(written), isNull)
	allowsNull := len(types) < max(len(written.items()), 1)
	typed := func(into, kind *node) *node {
		replaceAll(into, []string{"type"}, "type", kind)
		if allowsNull {
			replaceAll(into, []string{"nullable"}, "nullable", written.newNode(document.Bool, "true"))
		}
		return into
	}
	switch {
	case len(types) == 1:
		typed(s, types[0])
	case len(types) == 0 && written.is(document.List) && len(written.children) == 0:
	case len(types) == 0: // nullable counts only beside a type
		onlyNull := written.newList()
		onlyNull.children = []*node{written.newNode(document.Null, "")}
		replaceAll(typed(s, written.newText("string")), []string{"enum"}, "enum", onlyNull)
	case s.get("anyOf") == nil: // Swagger 2 has no anyOf
		branches := written.newList()
		for _, kind := range types {
			branch := typed(kind.newMap(), kind)
			if kind.text == "array" { // OpenAPI 3.0 requires items; those beside anyOf still apply
				branch.put("items", kind.newMap())
			}
			branches.children = append(branches.children, branch)
		}
		replaceAll(s, []string{"type"}, "anyOf", branches)
	}
}

// convertTuple replaces a list under items, which gives a schema for each position.
func (b *bundler) convertTuple(s *node) {
	written := s.get("items")
	if !written.is(document.List) {
		return
	}
	items := written.newMap()
	if len(written.children) == 1 {
		items = written.children[0]
	} else if len(written.children) > 1 {
		items.put("anyOf", written)
	}
	replaceAll(s, []string{"items"}, "items", items)
	b.record(Converted, written, "applied these schemas to every item, because OpenAPI 3.0 has none for single positions")
}

// keepCollectionFormat keeps as an extension a format that OpenAPI 3 has no style for.
func (b *bundler) keepCollectionFormat(n *node) {
	if format := n.member("collectionFormat"); format.key != nil {
		n.rename("collectionFormat", "x-collectionFormat")
		b.record(Skipped, format.key, "kept this as x-collectionFormat, because OpenAPI 3 has no such style here")
	}
}

// renameEntries gives a copied section the names that OpenAPI 3 allows.
func (b *bundler) renameEntries(section *node) {
	for i := 0; section.is(document.Map) && i < len(section.children); i += 2 {
		key := section.children[i]
		if c := b.renamed[key]; c != nil {
			section.children[i] = key.newText(c.name)
			b.record(Converted, key, "renamed "+wording.Quote(key.text)+" to "+c.name+
				", because OpenAPI 3 allows only letters, digits and . - _ in such a name")
		}
	}
}

// keepSubtypeNames adds a mapping for each renamed schema that has or inherits
// a discriminator. In Swagger 2, a schema's name is the value that callers send.
func (b *bundler) keepSubtypeNames(schemas *node) {
	for key, s := range schemas.members() {
		if key.text == key.origin.Text {
			continue
		}
		family := []*node{s}
		for i := 0; i < len(family) && i < maxCandidates; i++ {
			if discriminator := family[i].get("discriminator"); discriminator.is(document.Map) {
				b.mapUnder(discriminator, "mapping").put(key.origin.Text, key.newText(pointerTo(schema, key.text)))
			}
			name, _ := strings.CutPrefix(family[i].get("$ref").scalar(), pointerTo(schema, ""))
			members := family[i].get("allOf").items()
			for _, next := range slices.Concat(members[:min(len(members), maxCandidates)], []*node{b.index.member(schemas, name).value}) {
				if next != nil && len(family) < maxCandidates && !slices.Contains(family, next) {
					family = append(family, next)
				}
			}
		}
	}
}
