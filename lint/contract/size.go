package contract

import (
	"slices"

	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// Sizes measures tools without writing out the schemas that they share.
type Sizes map[*mapper.Schema]int

// Of returns the length of a tool as compact JSON, which is what a client is sent.
func (known Sizes) Of(tool *mapper.Tool) int {
	texts := document.AppendQuoted(document.AppendQuoted(nil, tool.Name), tool.Description)
	return len(`{"name":,"description":,"inputSchema":}`) + len(texts) + known.ofSchema(tool.Input)
}

func (known Sizes) ofSchema(s *mapper.Schema) int {
	size, found := known[s]
	if found {
		return size
	}
	hollow := *s
	take := func(child **mapper.Schema) {
		size += known.ofSchema(*child) - len("{}")
		*child = anyValue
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
