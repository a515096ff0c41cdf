package lsp

import (
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// view is a buffer within its listener or Functions app, with the latest text of all buffers.
type view struct {
	*buffer
	member
	// workspace reports only on that listener or app.
	workspace *workspace.Workspace
	// mapping is the listener's, and is worked out when it is first needed. It returns nil if that fails.
	mapping func() *mapper.MappedListener
	// isQuiet is set for an OpenAPI document that has nothing to do with MCP.
	isQuiet bool
	// hasRulePages is set if the editor can open a rule's page.
	hasRulePages bool
}

func (v *view) isInApp() bool { return v.listener == nil }

func (v *view) isOverlay() bool { return v.isPart() && files.Real(v.listener.Overlay) == v.path }

// viewOf returns nil for a buffer that has nothing to do with MCP.
func (s *server) viewOf(b *buffer) *view {
	if v := s.anyViewOf(b); v != nil && !v.isQuiet {
		return v
	}
	return nil
}

// anyViewOf also returns the view of a quiet document.
func (s *server) anyViewOf(b *buffer) *view {
	if b == nil {
		return nil
	}
	if b.view == nil && !b.isSourceCode() {
		b.view = s.listenerView(b)
	}
	if b.view == nil {
		b.view = s.appView(b)
	}
	if b.view != nil {
		b.view.hasRulePages = s.client.Workspace.TextDocumentContent != nil
	}
	return b.view
}

// holds reports whether a place comes from the buffer's text.
func (v *view) holds(place document.Span) bool {
	source := place.Original().Source
	return source != nil && source.Name == v.name
}
