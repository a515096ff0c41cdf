package lsp

import "xmcplint/cmd/internal/files"

// buffer is a file that is open in the editor, with its unsaved text.
type buffer struct {
	uri, path string
	version   int
	text      *text
	// folder is its project's, once that has been looked up.
	folder string
	// mayBePart is set if that project bundles a listener.
	mayBePart bool
	// view is nil until it is needed, and again after any change.
	view *view
}

func (s *server) open(p syncParams) {
	path := pathOf(p.TextDocument.URI)
	if path == "" {
		return
	}
	b := &buffer{uri: p.TextDocument.URI, path: files.Real(path), version: p.TextDocument.Version}
	b.text, s.buffers[b.uri] = newText(p.TextDocument.Text), b
	s.reloadAll()
	s.schedule(b)
}

func (s *server) change(p syncParams) {
	b := s.buffers[p.TextDocument.URI]
	if b == nil {
		return
	}
	for _, change := range p.ContentChanges {
		if change.Range == nil {
			b.text = newText(change.Text)
		} else {
			b.text = b.text.replace(*change.Range, change.Text)
		}
	}
	b.version = p.TextDocument.Version
	s.schedule(b)
}

func (s *server) close(p syncParams) {
	uri := p.TextDocument.URI
	if s.buffers[uri] == nil {
		return
	}
	delete(s.buffers, uri)
	s.editor.notify("textDocument/publishDiagnostics", publishedDiagnostics{URI: uri, Diagnostics: []diagnostic{}})
	s.reloadAll()
}

func (s *server) reloadAll() {
	for _, project := range s.projects {
		project.stale = true
	}
	for _, b := range s.buffers {
		b.folder = ""
	}
	s.schedule(nil)
}
