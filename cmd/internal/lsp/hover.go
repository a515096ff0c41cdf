package lsp

import (
	"strings"

	"xmcplint/lint/report"
	"xmcplint/mapper/document"
)

// hover shows the tool of the opted-in operation under the cursor.
func (s *server) hover(p positionParams) *hover {
	v := s.viewOf(s.buffers[p.TextDocument.URI])
	if v == nil || v.isPart() || v.mapping() == nil {
		return nil
	}
	doc := v.mapping().Document
	isBundled := doc.Text != v.text.content
	if isBundled { // the cursor is in the source, and the operations are in the generated document
		doc = document.Parse(v.name, []byte(v.text.content))
	}
	path := doc.PathTo(v.text.offsetOf(p.Position))
	if len(path) < 3 { // paths, a path and a method
		return nil
	}
	for _, op := range v.mapping().OptedIn() {
		hasSameKeys := op.Origin.Path == path[1].Key.Scalar() && strings.EqualFold(op.Origin.Method, path[2].Key.Scalar())
		if op.Node == path[2].Value || isBundled && hasSameKeys {
			return &hover{markupContent{"markdown", report.Card(&op.Tool)}}
		}
	}
	return nil
}
