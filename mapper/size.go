package mapper

import (
	"slices"

	"xmcplint/mapper/document"
)

// Sizes measures tools without writing out the schemas that they share.
type Sizes map[*Schema]int

var emptySchema = &Schema{}

// Of returns the length of a tool as compact JSON, which is what a client is sent.
func (known Sizes) Of(tool *Tool) int {
	texts := document.AppendQuoted(document.AppendQuoted(nil, tool.Name), tool.Description)
	return len(`{"name":,"description":,"inputSchema":}`) + len(texts) + known.ofSchema(tool.Input)
}

func (known Sizes) ofSchema(s *Schema) int {
	size, found := known[s]
	if found {
		return size
	}
	hollow := *s
	take := func(child **Schema) {
		size += known.ofSchema(*child) - len("{}")
		*child = emptySchema
	}
	if !s.Verbatim {
		hollow.Properties = slices.Clone(s.Properties)
		for i := range hollow.Properties {
			take(&hollow.Properties[i].Schema)
		}
		if s.Items != nil {
			take(&hollow.Items)
		}
		if s.AdditionalProperties != nil {
			take(&hollow.AdditionalProperties)
		}
	}
	known[s] = size + len(hollow.AppendJSON(nil))
	return known[s]
}
