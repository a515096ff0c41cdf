package lsp

import "xmcplint/lint/report"

// hover shows the tool of the opted-in operation under the cursor.
func (s *server) hover(p positionParams) *hover {
	v := s.viewOf(s.buffers[p.TextDocument.URI])
	if v == nil || v.mapping() == nil {
		return nil
	}
	path := v.mapping().Document.PathTo(v.text.offsetOf(p.Position))
	if len(path) < 3 { // paths, a path and a method
		return nil
	}
	for _, op := range v.mapping().OptedIn() {
		if op.Node == path[2].Value {
			return &hover{markupContent{"markdown", report.Card(&op.Tool)}}
		}
	}
	return nil
}
