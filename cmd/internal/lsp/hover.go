package lsp

import (
	"slices"

	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// hover shows the tool of the opted-in operation or the function under the cursor.
func (s *server) hover(p positionParams) *hover {
	v := s.viewOf(s.buffers[p.TextDocument.URI])
	var tool *mapper.Tool
	switch {
	case v == nil:
	case v.isInApp():
		tool = v.functionAt(p.Position)
	case v.mapping() == nil:
	case v.listener.Bundle:
		tool = v.bundledOperationAt(v.text.offsetOf(p.Position))
	default:
		tool = v.operationAt(v.text.offsetOf(p.Position))
	}
	if tool == nil {
		return nil
	}
	return &hover{markupContent{"markdown", report.Card(tool)}}
}

// functionAt looks only at the lines that declare and name a tool, since the language's own server has the others.
func (v *view) functionAt(cursor position) *mapper.Tool {
	isOnLine := func(place document.Span) bool {
		return v.holds(place) && v.text.positionOf(place.Start).Line == cursor.Line
	}
	for _, tool := range v.functions() {
		if isOnLine(tool.At) || isOnLine(tool.NameAt) {
			return tool
		}
	}
	return nil
}

func (v *view) operationAt(offset int) *mapper.Tool {
	path := v.mapping().Document.PathTo(offset)
	if len(path) < 3 { // paths, a path and a method
		return nil
	}
	for _, op := range v.mapping().OptedIn() {
		if op.Node == path[2].Value {
			return &op.Tool
		}
	}
	return nil
}

// bundledOperationAt looks for each operation's method and opt-in in the buffer, since the operations are in a
// generated document.
func (v *view) bundledOperationAt(offset int) *mapper.Tool {
	doc := document.Parse(v.name, []byte(v.text.content))
	cursor := doc.PathTo(offset)
	// isAround reports whether the cursor is in the node that is some levels above a key.
	isAround := func(key document.Span, levels int) bool {
		if !v.holds(key) {
			return false
		}
		path := doc.PathTo(key.Original().Start)
		depth := len(path) - levels
		return len(path) > 0 && len(cursor) >= depth && slices.Equal(cursor[:depth], path[:depth])
	}
	for _, op := range v.mapping().OptedIn() {
		if isAround(op.At, 0) || isAround(optInOf(v.mapping(), op), 1) {
			return &op.Tool
		}
	}
	return nil
}
