package lsp

import (
	"slices"

	"xmcplint/lint/report"
	"xmcplint/mapper"
)

// hover shows the tool of the opted-in operation under the cursor.
func (s *server) hover(p positionParams) *hover {
	v := s.viewOf(s.buffers[p.TextDocument.URI])
	if v == nil {
		return nil
	}
	doc := v.listener.Document
	path := doc.PathTo(v.text.offsetOf(p.Position))
	if len(path) < 3 {
		return nil
	}
	index := slices.IndexFunc(v.listener.Operations, func(op *mapper.Operation) bool { return op.Node == path[2].Value })
	if index < 0 {
		return nil
	}
	var h hover
	h.Contents.Kind, h.Contents.Value = "markdown", report.Card(&v.listener.Operations[index].Tool)
	return &h
}
