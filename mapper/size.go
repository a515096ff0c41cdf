package mapper

import "xmcplint/mapper/document"

// Sizes measures tools without writing out the schemas that they share.
type Sizes map[*Schema]int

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
	own := s.appendWith(nil, func(child *Schema, out []byte) []byte {
		size += known.ofSchema(child)
		return out
	})
	known[s] = size + len(own)
	return known[s]
}
