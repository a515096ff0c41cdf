package mapper

import (
	"slices"

	"xmcplint/mapper/document"
	"xmcplint/mapper/schema"
)

// MarshalJSON writes the schema as JSON Schema 2020-12, with properties in document order.
func (s *Schema) MarshalJSON() ([]byte, error) { return s.AppendJSON(nil), nil }

// AppendJSON appends what [Schema.MarshalJSON] returns.
func (s *Schema) AppendJSON(out []byte) []byte { return s.appendWith(out, (*Schema).AppendJSON) }

func (s *Schema) appendWith(out []byte, appendChild func(*Schema, []byte) []byte) []byte {
	if s.Verbatim {
		return s.Node.AppendJSON(out)
	}
	out = schema.AppendTypes(append(out, '{'), s.Types)
	key := func(k *schema.Keyword) []byte { return schema.AppendKey(out, k.Name) }
	if s.Description != "" {
		out = document.AppendQuoted(key(schema.Description), s.Description)
	}
	for e := range s.EachKeyword() {
		out = e.AppendJSON(key(e.Keyword))
	}
	if s.Items != nil {
		out = appendChild(s.Items, key(schema.Items))
	}
	if s.Properties != nil {
		out = document.AppendList(key(schema.Properties), "{}", s.Properties, func(out []byte, p Property) []byte {
			return appendChild(p.Schema, append(document.AppendQuoted(out, p.Name), ':'))
		})
	}
	if s.AdditionalProperties != nil {
		out = appendChild(s.AdditionalProperties, key(schema.AdditionalProperties))
	}
	if len(s.Required) > 0 {
		out = document.AppendList(key(schema.Required), "[]", s.Required, document.AppendQuoted)
	}
	return append(out, '}')
}

// EqualSchemas compares two inputs. It notes each pair in same, so that it compares it once however many tools share it.
func EqualSchemas(a, b *Schema, same map[[2]*Schema]bool) bool {
	if a == nil || b == nil {
		return a == b
	}
	if same[[2]*Schema{a, b}] {
		return true
	}
	own := func(s Schema) string {
		s.Items, s.Properties, s.Verbatim = nil, nil, a.Verbatim && b.Verbatim // one may be from a snapshot
		return string(s.AppendJSON(nil))
	}
	equal := own(*a) == own(*b) && EqualSchemas(a.Items, b.Items, same) &&
		slices.EqualFunc(a.Properties, b.Properties, func(p, q Property) bool {
			return p.Name == q.Name && EqualSchemas(p.Schema, q.Schema, same)
		})
	same[[2]*Schema{a, b}] = equal
	return equal
}
