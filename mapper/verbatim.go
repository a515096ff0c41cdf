package mapper

import (
	"cmp"

	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// ReadSchema reads a plain JSON Schema, such as that of a saved or served tool, without
// checking it. Keywords match in any letter case. A local $ref is followed; one that is
// broken or recursive allows any value.
func ReadSchema(doc *document.Document, root *document.Node) *Schema {
	r := verbatimReader{doc: doc, schemas: schema.NewReader(root, schema.JSONSchema), read: map[*document.Node]*Schema{}}
	return r.schema(root)
}

type verbatimReader struct {
	doc     *document.Document
	schemas *schema.Reader
	read    map[*document.Node]*Schema
}

func (r *verbatimReader) schema(n *document.Node) *Schema {
	if n == nil {
		return &Schema{}
	}
	if s, isMet := r.read[n]; isMet {
		return cmp.Or(s, &Schema{})
	}
	r.read[n] = nil // while it is being read
	own, s := r.schemas.Own(n), &Schema{}
	if own.Has(schema.Ref) {
		*s = *r.schema(r.schemas.Target(n))
	} else {
		r.fill(s, own)
	}
	s.Node, s.Verbatim, s.At = n, true, r.doc.Span(n)
	s.source, s.written = r.doc, n
	r.read[n] = s
	return s
}

func (r *verbatimReader) fill(s *Schema, own *schema.Schema) {
	s.Types, s.Nullable = typeNames(typeOf(own).Value)
	s.Description, s.HasBooleanBound = own.Get(schema.Description).Text, own.HasBooleanBound
	s.Required = distinct(own.Names(schema.Required))
	for _, e := range own.Entries {
		switch k := e.Keyword; {
		case k == schema.Properties:
			s.Properties = append(s.Properties, Property{Name: e.Name, Schema: r.schema(e.Value), At: r.doc.Span(e.Key)})
		case isPreviewed(k):
			s.Keywords = append(s.Keywords, e)
		case !k.HoldsSchemas() || !e.Value.Is(document.Map):
		case k == schema.Items:
			s.Items = r.schema(e.Value)
		case k == schema.AdditionalProperties:
			s.AdditionalProperties = r.schema(e.Value)
		case k.Role != schema.Storage || r.read[e.Value] == nil: // a definition that is used has been read in its place
			s.Others = append(s.Others, r.schema(e.Value))
		}
	}
}
