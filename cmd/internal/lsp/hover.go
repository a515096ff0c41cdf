package lsp

import (
	"slices"

	"xmcplint/lint/report"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// hover shows the tool of the opted-in operation or the function under the cursor.
func (s *server) hover(p positionParams) *hover {
	v := s.viewOf(p.TextDocument.URI)
	if v == nil {
		return nil
	}
	tool := v.toolAt(p.Position)
	if tool == nil {
		return nil
	}
	return &hover{markupContent{"markdown", report.Card(tool)}}
}

func (v *view) toolAt(cursor position) *mapper.Tool {
	// In source code, only the lines that declare and name a tool count. The language's own server has the others.
	isOnLine := func(place document.Span) bool {
		return v.holds(place) && v.text.positionOf(place.Start).Line == cursor.Line
	}
	for _, tool := range v.functions() {
		if isOnLine(tool.At) || isOnLine(tool.NameAt) {
			return tool
		}
	}
	for _, l := range v.listeners {
		around := v.document().PathTo(v.text.offsetOf(cursor))
		for _, op := range l.Mapped.OptedIn() {
			if path, isHere := v.pathTo(op, l.Mapped); isHere && isInside(around, path) {
				return v.withCollision(op.Tool)
			}
		}
	}
	return nil
}

// withCollision adds the one reason that a listener's own mapping lacks.
func (v *view) withCollision(tool mapper.Tool) *mapper.Tool {
	tool.Reasons = slices.Clone(tool.Reasons)
	for _, c := range v.workspace.Result.Collisions {
		if c.Tool.Origin == tool.Origin {
			tool.Add(c.ReasonOf(&tool))
		}
	}
	return &tool
}

// pathTo finds an operation in the buffer's document, by its method or else by its opt-in.
// In an overlay, it finds the action that opts the operation in.
func (v *view) pathTo(op *mapper.Operation, l *mapper.MappedListener) (document.Path, bool) {
	if v.holds(op.At) {
		path := v.document().PathTo(op.At.Original().Start)
		return path, len(path) > 0
	}
	key := op.Node.FoldedMember(mapper.EnabledKey).Key
	if key == nil || !v.holds(l.Document.Span(key)) {
		return nil, false
	}
	path := v.document().PathTo(l.Document.Span(key).Original().Start)
	if len(path) == 0 {
		return nil, false
	}
	path = path[:len(path)-1]
	if v.isOverlay && len(path) > 0 && path.Last().Key.Scalar() == "update" {
		path = path[:len(path)-1]
	}
	return path, true
}
