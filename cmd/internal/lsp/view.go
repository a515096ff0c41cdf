package lsp

import (
	"slices"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper/document"
)

// view is a buffer within its listeners or its Functions app, with the latest text of all buffers.
type view struct {
	*buffer
	member
	// Its workspace reports only on those listeners or that app.
	checked
	// listeners have their mappings. There are several for a shared part, or a file that a config lists twice.
	listeners []*lint.Listener
	// isQuiet is set for an OpenAPI document that has nothing to do with MCP.
	isQuiet bool
	// hasRulePages is set if the editor can open a rule's page.
	hasRulePages bool
	// tree is nil until [view.document] needs it.
	tree *document.Document
	// shown is nil until [view.shownFindings] is called.
	shown []shownFinding
}

func (v *view) isInApp() bool    { return len(v.users) == 0 }
func (v *view) isListener() bool { return !v.isInApp() && !v.isPart }

// viewOf returns nil for a buffer that has nothing to do with MCP, or whose results can't be trusted.
func (s *server) viewOf(uri string) *view {
	if v := s.trustedViewOf(uri); v != nil && !v.isQuiet {
		return v
	}
	return nil
}

// trustedViewOf also returns a quiet view, which is where a document's first annotation is written.
func (s *server) trustedViewOf(uri string) *view {
	if v := s.anyViewOf(uri); v != nil && v.badSettings == nil {
		return v
	}
	return nil
}

// anyViewOf returns nil only for a buffer that is in no listener or app.
func (s *server) anyViewOf(uri string) *view {
	b := s.buffers[uri]
	if b == nil {
		return nil
	}
	if b.view == nil && !isSourceCode(b.path) {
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

// document returns the buffer's own tree, which a bundle's is not.
func (v *view) document() *document.Document {
	switch {
	case v.tree != nil:
	case v.isListener() && len(v.listeners) > 0 && v.listeners[0].Bundle == nil:
		v.tree = v.listeners[0].Mapped.Document
	default:
		v.tree = v.parse()
	}
	return v.tree
}

// isInside reports whether a path leads to the end of another, or further down from there.
func isInside(inner, outer document.Path) bool {
	return slices.Equal(inner[:min(len(outer), len(inner))], outer)
}

// textOf returns one of the workspace's files as the editor has it, or would have it once it is opened.
func (s *server) textOf(path string, saved []byte) (uri string, t *text) {
	if b := s.unsaved.bufferOf(path); b != nil {
		return b.uri, b.text
	}
	return uriOf(files.Real(path)), newText(document.NewSource(path, saved).Text)
}

// concernsMCP is false for an ordinary OpenAPI document, which may never go to the gateway.
func (v *view) concernsMCP() bool {
	hasAnnotations := func(name string) bool {
		content, _ := v.workspace.Plan.Tree.Read(v.workspace.PathOf(name)) // what can't be read shows no annotations
		return lint.HasAnnotations(content)
	}
	isForGateway := func(l *lint.Listener) bool {
		return l.Deployment == lint.Deployed || len(l.Tools) > 0 || hasAnnotations(l.File) ||
			slices.ContainsFunc(l.Parts, func(part bundle.Part) bool { return hasAnnotations(part.Name) })
	}
	// A search of the text misses an annotation with a typo.
	isTypo := func(f *lint.Finding) bool {
		return f.Rule.ID == "misspelt-opt-in" || f.Rule.ID == "misspelt-annotation"
	}
	hasFailed := len(v.listeners) == 0
	return hasFailed || slices.ContainsFunc(v.listeners, isForGateway) || slices.ContainsFunc(v.workspace.Result.Findings, isTypo)
}
