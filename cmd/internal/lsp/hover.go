package lsp

import (
	"slices"

	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// hover shows the tool of the opted-in operation under the cursor.
func (s *server) hover(p positionParams) *hover {
	v := s.viewOf(s.buffers[p.TextDocument.URI])
	if v == nil || v.mapping() == nil {
		return nil
	}
	find := v.operationAt
	if v.listener.Bundle {
		find = v.bundledOperationAt
	}
	op := find(v.text.offsetOf(p.Position))
	if op == nil {
		return nil
	}
	return &hover{markupContent{"markdown", report.Card(&op.Tool)}}
}

func (v *view) operationAt(offset int) *mapper.Operation {
	path := v.mapping().Document.PathTo(offset)
	if len(path) < 3 { // paths, a path and a method
		return nil
	}
	for _, op := range v.mapping().OptedIn() {
		if op.Node == path[2].Value {
			return op
		}
	}
	return nil
}

// bundledOperationAt looks for each operation's opt-in in the buffer, since the operations are in a generated document.
func (v *view) bundledOperationAt(offset int) *mapper.Operation {
	doc := document.Parse(v.name, []byte(v.text.content))
	cursor := doc.PathTo(offset)
	for _, op := range v.mapping().OptedIn() {
		key := op.Node.FoldedMember(mapper.EnabledKey).Key
		if key == nil {
			continue
		}
		optIn := v.mapping().Document.Span(key).Original()
		path := doc.PathTo(optIn.Start)
		if optIn.Source.Name != v.name || len(path) == 0 {
			continue
		}
		operation := path[:len(path)-1]
		if len(cursor) >= len(operation) && slices.Equal(cursor[:len(operation)], operation) {
			return op
		}
	}
	return nil
}
