package accept

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/mapper/nswag"
)

var (
	// These have a schema as their value, a map of schemas or lists, plain data, or a reference.
	schemaExtras = []string{"not", "if", "then", "else", "contains", "propertyNames",
		"unevaluatedProperties", "unevaluatedItems", "contentSchema"}
	mapExtras       = []string{"patternProperties", "dependentRequired", "dependentSchemas", "dependencies"}
	dataExtras      = []string{"minContains", "maxContains"}
	referenceExtras = []string{"$dynamicRef", "$recursiveRef"}

	noteKeywords = []string{"description", "default", "deprecated", "readOnly", "writeOnly",
		"contentEncoding", "contentMediaType", "x-extensible-enum"}
	// Agents see these only if they get the schema as it is written, which the gateway's agents don't.
	verbatimNotes = []string{"title", "example", "examples"}

	keywords = slices.Concat([]string{"type", "properties", "required", "items", "$ref", "format", "enum",
		"nullable", "x-nullable", "const", "pattern", "uniqueItems", "additionalProperties", "prefixItems",
		"additionalItems", "allOf", "anyOf", "oneOf", "discriminator"},
		noteKeywords, verbatimNotes, mapper.BoundKeywords, schemaExtras, mapExtras, dataExtras, referenceExtras)
)

// keyword returns the standard spelling of a key, if the key counts as a keyword.
func (r *Reader) keyword(n *document.Node, key string) (string, bool) {
	i := slices.IndexFunc(keywords, func(keyword string) bool { return document.SameFolded(keyword, key) })
	if i < 0 || r.model != nil && key != keywords[i] && r.model.Schema(n).Misspelt(key) != "" {
		return "", false
	}
	return keywords[i], true
}

// draft holds the keywords whose meaning depends on other keywords, until all are read.
type draft struct {
	*Schema
	node                               *document.Node
	enumNode, constNode, defaultNode   *document.Node
	additionalItems                    *document.Node
	exclusiveMinimum, exclusiveMaximum bool
}

func (r *Reader) fill(s *Schema, n *document.Node) {
	d := draft{Schema: s, node: n}
	onlyReference := r.ignoresRefSiblings && n.Folded("$ref").IsScalar()
	for key, value := range n.WrittenMembers() {
		keyword, isKeyword := r.keyword(n, key.Text)
		switch {
		case !isKeyword, key.Replaced() && !r.mergesRepeated(keyword):
		case keyword == "$ref":
			r.readReference(s, n, value)
		case keyword == "nullable" || keyword == "x-nullable":
			s.nullable = s.nullable || nswag.True(value)
		case keyword == "default":
			d.defaultNode = value
		case slices.Contains(noteKeywords, keyword), r.model == nil && slices.Contains(verbatimNotes, keyword):
			r.addNote(s, keyword, value)
		case onlyReference:
		case keyword == "const":
			d.constNode = value
		case !value.IsNull():
			r.readAssertion(&d, keyword, value)
		}
	}
	r.finish(&d)
}

// mergesRepeated reports whether NSwag combines the values of a keyword that appears twice.
func (r *Reader) mergesRepeated(keyword string) bool {
	return r.model != nil && r.model.Document.Format == document.JSON &&
		(keyword == "properties" || keyword == "required")
}

func (r *Reader) readReference(s *Schema, n, pointer *document.Node) {
	target := r.target(n)
	if target != nil {
		s.ref = r.named(target, pointer.Text)
	} else if pointer.IsScalar() {
		s.extras = append(s.extras, extra{keyword: "$ref", json: r.unresolved(pointer.Text)})
	}
}

// unresolved identifies the target of a reference that we can't follow.
func (r *Reader) unresolved(pointer string) string {
	switch public := nswag.WithoutSecrets(pointer); {
	case r.rootIsOneTool:
		// Through $id or $anchor, it may lead anywhere in the tool's schema.
		pointer = fmt.Sprintf("%s in %x", pointer, r.hash(r.root))
	case r.model != nil && public != pointer:
		// It goes into snapshots, so a short checksum replaces the parts that may be secret.
		pointer = fmt.Sprintf("%s (checksum %04x)", public, uint16(crc32.ChecksumIEEE([]byte(pointer))))
	}
	return stringValue(pointer).json
}

func (r *Reader) addNote(s *Schema, keyword string, n *document.Node) {
	saysNothing := n.IsNull() || n.IsScalar() && n.Text == "" || n.Is(document.Bool) && !nswag.True(n)
	if !saysNothing {
		s.setNote(keyword, r.valueOfType(n, stringType.set()|booleanType.set()).json)
	}
}

func (s *Schema) setNote(keyword, json string) {
	s.notes = slices.DeleteFunc(s.notes, func(n note) bool { return n.keyword == keyword })
	s.notes = append(s.notes, note{keyword, json})
	slices.SortFunc(s.notes, func(a, b note) int { return cmp.Compare(a.keyword, b.keyword) })
}

func (r *Reader) readAssertion(d *draft, keyword string, n *document.Node) {
	switch keyword {
	case "type":
		d.readTypes(n)
	case "enum":
		d.enumNode = n
	case "format":
		d.format = n.Scalar()
	case "pattern":
		d.pattern = n.Scalar()
	case "uniqueItems":
		d.uniqueItems = nswag.True(n)
	case "properties":
		r.readProperties(d.Schema, n)
	case "required":
		d.required = append(d.required, scalars(n)...)
	case "additionalProperties":
		d.additional = r.Schema(n)
	case "items":
		if n.Is(document.List) {
			d.prefixItems = r.list(n)
		} else {
			d.items = r.Schema(n)
		}
	case "prefixItems":
		d.prefixItems = r.list(n)
	case "additionalItems":
		d.additionalItems = n
	case "allOf":
		d.allOf = r.list(n)
		// Authors write allOf: [X, {nullable: true}] for "X or null", because OpenAPI 3.0 ignores keywords beside a $ref.
		onlyAddsNull := func(member *Schema) bool { return member.nullable && member.acceptsAll() }
		d.nullable = d.nullable || r.model != nil && slices.ContainsFunc(d.allOf, onlyAddsNull)
	case "anyOf":
		d.anyOf = r.list(n)
	case "oneOf":
		d.oneOf = r.list(n)
	case "discriminator":
		d.discriminator = r.readDiscriminator(d.node, n)
		d.setNote(keyword, stringValue(d.discriminator.property).json)
	default:
		if slices.Contains(mapper.BoundKeywords, keyword) {
			d.readLimit(keyword, n)
		} else {
			r.readExtra(d.Schema, keyword, n)
		}
	}
}

func scalars(list *document.Node) []string {
	var texts []string
	for item := range list.Items() {
		if item.IsScalar() {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

func (r *Reader) list(n *document.Node) []*Schema {
	var schemas []*Schema
	for item := range n.Items() {
		schemas = append(schemas, r.Schema(item))
	}
	return schemas
}

func (d *draft) readTypes(n *document.Node) {
	names := []*document.Node{n}
	if n.Is(document.List) {
		names = slices.Collect(n.Items())
	}
	d.types = 0
	for _, name := range names {
		bit := slices.IndexFunc(typeNames, func(known string) bool { return document.SameFolded(known, name.Scalar()) })
		switch {
		case name.IsNull():
			d.types |= nullType.set()
		case bit >= 0:
			d.types |= 1 << bit
		default:
			// We don't know which values a type such as "file" has.
			d.types = 0
			d.extras = append(d.extras, extra{keyword: "type", json: new(valueReader).value(n).json})
			return
		}
	}
}

func (r *Reader) readProperties(s *Schema, n *document.Node) {
	earlier := len(s.properties)
	s.properties = slices.Grow(s.properties, n.Len())
	for key, value := range n.Members() {
		p := property{key.Text, r.Schema(value)}
		i := slices.IndexFunc(s.properties[:earlier], func(other property) bool { return other.name == p.name })
		if i >= 0 {
			s.properties[i] = p
		} else {
			s.properties = append(s.properties, p)
		}
	}
}

// readLimit leaves out the values that JSON Schema doesn't allow.
func (d *draft) readLimit(keyword string, n *document.Node) {
	number := nswag.Number(n)
	switch {
	case number == "" && keyword == "exclusiveMinimum":
		d.exclusiveMinimum = nswag.True(n)
	case number == "" && keyword == "exclusiveMaximum":
		d.exclusiveMaximum = nswag.True(n)
	case number == "", keyword == "multipleOf" && rational(number).Sign() <= 0:
	case limitedType(keyword) != numberType && (number[0] == '-' || !rational(number).IsInt()):
	default:
		d.limits = slices.DeleteFunc(d.limits, func(l limit) bool { return l.keyword == keyword })
		d.limits = append(d.limits, limit{keyword, number})
	}
}

func (r *Reader) readExtra(s *Schema, keyword string, n *document.Node) {
	switch {
	case slices.Contains(schemaExtras, keyword):
		s.extras = append(s.extras, extra{keyword: keyword, schema: r.Schema(n)})
	case slices.Contains(referenceExtras, keyword):
		s.extras = append(s.extras, extra{keyword: keyword, json: r.unresolved(n.Scalar())})
	case slices.Contains(dataExtras, keyword):
		s.extras = append(s.extras, extra{keyword: keyword, json: r.value(n).json})
	case slices.Contains(mapExtras, keyword):
		for key, value := range n.Members() {
			e := extra{keyword: keyword, key: key.Text}
			switch {
			case keyword == "patternProperties":
				e.schema = r.Schema(value)
			case value.Is(document.List):
				names := slices.Sorted(slices.Values(scalars(value)))
				e.keyword, e.json = "dependentRequired", string(appendStrings(nil, slices.Compact(names)))
			default:
				e.keyword, e.schema = "dependentSchemas", r.Schema(value)
			}
			s.extras = append(s.extras, e)
		}
	}
}

func (r *Reader) finish(d *draft) {
	var declared typeSet
	if r.convertsValues {
		declared = d.types
	}
	// NSwag treats an empty enum as absent.
	if d.enumNode.Is(document.List) && (d.enumNode.Len() > 0 || r.model == nil) {
		d.enum = make([]value, 0, d.enumNode.Len())
		for item := range d.enumNode.Items() {
			d.enum = append(d.enum, r.valueOfType(item, declared))
		}
		d.enum = sortedValues(d.enum)
	}
	if d.constNode != nil {
		d.constant = []value{r.valueOfType(d.constNode, declared)}
	}
	if !d.defaultNode.IsNull() {
		d.setNote("default", r.valueOfType(d.defaultNode, declared).json)
	}
	if d.prefixItems != nil && d.items == nil {
		d.items = r.Schema(d.additionalItems)
	}
	d.makeExclusive(d.exclusiveMinimum, "minimum", "exclusiveMinimum")
	d.makeExclusive(d.exclusiveMaximum, "maximum", "exclusiveMaximum")
	slices.SortFunc(d.limits, func(a, b limit) int { return cmp.Compare(a.keyword, b.keyword) })
	slices.SortStableFunc(d.extras, func(a, b extra) int {
		return cmp.Or(cmp.Compare(a.keyword, b.keyword), cmp.Compare(a.key, b.key))
	})
	d.extras = slices.CompactFunc(d.extras, func(a, b extra) bool {
		return a.keyword == b.keyword && a.key == b.key
	})
	// With nothing else that could evaluate a property, the two keywords mean the same.
	if len(d.extras) == 1 && d.extras[0].keyword == "unevaluatedProperties" && !d.hasMembers() {
		d.additional, d.extras = cmp.Or(d.additional, d.extras[0].schema), nil
	}
}

// makeExclusive rewrites OpenAPI 3.0's boolean exclusiveMinimum or exclusiveMaximum.
func (d *draft) makeExclusive(flagged bool, inclusive, exclusive string) {
	hasExclusive := d.hasLimit(exclusive)
	for i := range d.limits {
		if flagged && !hasExclusive && d.limits[i].keyword == inclusive {
			d.limits[i].keyword = exclusive
		}
	}
}
