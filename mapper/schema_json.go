package mapper

import (
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

// MarshalJSON writes the schema as JSON Schema 2020-12, with properties in document order.
func (s *Schema) MarshalJSON() ([]byte, error) { return s.AppendJSON(nil), nil }

// AppendJSON appends what [Schema.MarshalJSON] returns.
func (s *Schema) AppendJSON(out []byte) []byte {
	if s.Verbatim {
		return s.Node.AppendJSON(out)
	}
	out = append(out, '{')
	start := len(out)
	key := func(name string) []byte {
		if len(out) > start {
			out = append(out, ',')
		}
		return append(append(append(out, '"'), name...), `":`...)
	}
	text := func(name, value string) {
		if value != "" {
			out = document.AppendQuoted(key(name), value)
		}
	}

	if len(s.Types) == 1 {
		text("type", s.Types[0])
	} else if len(s.Types) > 1 {
		out = document.AppendList(key("type"), "[]", s.Types, document.AppendQuoted)
	}
	text("description", s.Description)
	text("format", s.Format)
	text("pattern", s.Pattern)
	if s.Enum != nil {
		out = document.AppendList(key("enum"), "[]", s.Enum, func(out []byte, value *document.Node) []byte {
			return value.AppendJSON(out)
		})
	}
	if s.Default != nil {
		out = s.Default.AppendJSON(key("default"))
	}
	for _, bound := range s.Bounds {
		out = append(key(bound.Keyword), bound.Value...)
	}
	if s.UniqueItems {
		out = append(key("uniqueItems"), "true"...)
	}
	if s.Items != nil {
		out = s.Items.AppendJSON(key("items"))
	}
	if s.Properties != nil {
		out = document.AppendList(key("properties"), "{}", s.Properties, func(out []byte, p Property) []byte {
			return p.Schema.AppendJSON(append(document.AppendQuoted(out, p.Name), ':'))
		})
	}
	if s.AdditionalProperties != nil {
		out = s.AdditionalProperties.AppendJSON(key("additionalProperties"))
	}
	if len(s.Required) > 0 {
		out = document.AppendList(key("required"), "[]", s.Required, document.AppendQuoted)
	}
	return append(out, '}')
}

var plainKeywords = slices.Concat(BoundKeywords,
	[]string{"description", "format", "pattern", "uniqueItems", "default", "enum", "required"})

// ReadSchema reads a plain JSON Schema, such as that of a saved or served tool, without
// checking it. Keywords match in any letter case. A local $ref is followed; one that is
// broken or recursive allows any value.
func ReadSchema(doc *document.Document, root *document.Node) *Schema {
	r := plainReader{doc: doc, root: root, read: map[*document.Node]*Schema{}}
	return r.schema(root)
}

type plainReader struct {
	doc   *document.Document
	root  *document.Node
	index document.Index
	read  map[*document.Node]*Schema
}

func (r *plainReader) schema(n *document.Node) *Schema {
	if n == nil {
		return &Schema{}
	}
	if s := r.read[n]; s != nil {
		return s
	}
	r.read[n] = &Schema{}
	var s *Schema
	if ref := n.Get("$ref"); ref.IsScalar() {
		target := *r.schema(r.index.Follow(r.root, ref.Text))
		s = &target
	} else {
		s = r.keywords(n)
	}
	s.Node, s.Verbatim, s.At = n, true, r.doc.Span(n)
	s.source, s.written = r.doc, n
	r.read[n] = s
	return s
}

func (r *plainReader) keywords(n *document.Node) *Schema {
	k := keywords{Schema: &Schema{}}
	for key, value := range n.Members() {
		switch {
		case value.IsNull():
		case strings.EqualFold(key.Text, "type"):
			k.Types, k.Nullable = typeNames(value)
		case strings.EqualFold(key.Text, "items") && value.Is(document.Map):
			k.Items = r.schema(value)
		case strings.EqualFold(key.Text, "additionalProperties") && value.Is(document.Map):
			k.AdditionalProperties = r.schema(value)
		case strings.EqualFold(key.Text, "properties"):
			k.Properties = []Property{}
			for name, property := range value.Members() {
				p := Property{Name: name.Text, Schema: r.schema(property), At: r.doc.Span(name)}
				k.Properties = append(k.Properties, p)
			}
		default:
			i := slices.IndexFunc(plainKeywords, func(name string) bool { return document.SameFolded(name, key.Text) })
			if i >= 0 {
				k.set(plainKeywords[i], value)
			}
		}
	}
	k.finish()
	return k.Schema
}

// typeNames returns the names in a type keyword, with null apart.
func typeNames(value *document.Node) (names []string, nullable bool) {
	add := func(n *document.Node) {
		switch {
		case n.Kind == document.Null || n.Text == "null":
			nullable = true
		case n.IsScalar():
			names = append(names, n.Text)
		default:
			names = append(names, n.Kind.String())
		}
	}
	if !value.Is(document.List) {
		add(value)
	}
	for item := range value.Items() {
		add(item)
	}
	return distinct(names), nullable
}
