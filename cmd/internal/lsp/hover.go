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

// bundledOperationAt looks for each operation in the buffer, since the operations are in a generated document.
func (v *view) bundledOperationAt(offset int) *mapper.Tool {
	doc := document.Parse(v.name, []byte(v.text.content))
	cursor := doc.PathTo(offset)
	for _, op := range v.mapping().OptedIn() {
		if path, isHere := v.pathToOperation(doc, op); isHere && slices.Equal(cursor[:min(len(path), len(cursor))], path) {
			return &op.Tool
		}
	}
	return nil
}

// pathToOperation finds a bundled operation in the buffer's document, by its method or else by its opt-in.
// In an overlay, it finds the action that opts the operation in.
func (v *view) pathToOperation(doc *document.Document, op *mapper.Operation) (path document.Path, isHere bool) {
	if v.holds(op.At) {
		path = doc.PathTo(op.At.Original().Start)
		return path, len(path) > 0
	}
	key := op.Node.FoldedMember(mapper.EnabledKey).Key
	if key == nil || !v.holds(v.mapping().Document.Span(key)) {
		return nil, false
	}
	path = doc.PathTo(v.mapping().Document.Span(key).Original().Start)
	if len(path) == 0 {
		return nil, false
	}
	path = path[:len(path)-1]
	if v.isOverlay() && len(path) > 0 && path.Last().Key.Scalar() == "update" {
		path = path[:len(path)-1]
	}
	return path, true
}
