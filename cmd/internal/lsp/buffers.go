package lsp

import (
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/document"
)

// buffer is a file that is open in the editor, with its unsaved text.
type buffer struct {
	uri, path string
	version   int
	text      *text
	// folder is its project's, once that has been looked up.
	folder string
	// mayBePart is set if that project bundles a listener.
	mayBePart bool
	// mayBeInApp is set once it has been looked for in a Functions app that exists, with or without MCP.
	mayBeInApp bool
	// view is nil until it is needed, and again after any change.
	view *view
}

func (b *buffer) parse() *document.Document { return document.Parse(b.path, []byte(b.text.content)) }

func (b *buffer) looksLikeListener() bool {
	return lint.MayBeListener(b.text.content) && lint.LooksLikeListener(b.parse())
}

// isSourceCode is true for a file that can be in a Functions app, but not in a listener.
func isSourceCode(path string) bool { return azure.IsSourceFile(filepath.Base(path)) }

func (s *server) open(p syncParams) {
	path := pathOf(p.TextDocument.URI)
	if path == "" {
		return
	}
	b := &buffer{uri: p.TextDocument.URI, path: files.Real(path), version: p.TextDocument.Version}
	b.text, s.buffers[b.uri] = newText(p.TextDocument.Text), b
	s.fileChanged(b.path)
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
	for _, project := range s.projects {
		for _, listener := range project.members[b.path].users {
			project.edited[listener] = true
		}
	}
	s.schedule(b)
}

func (s *server) close(p syncParams) {
	uri := p.TextDocument.URI
	b := s.buffers[uri]
	if b == nil {
		return
	}
	delete(s.buffers, uri)
	s.unpublished = slices.DeleteFunc(s.unpublished, func(other *buffer) bool { return other == b })
	s.editor.notify("textDocument/publishDiagnostics", publishedDiagnostics{URI: uri, Diagnostics: []diagnostic{}})
	s.fileChanged(b.path)
}

func (s *server) save(p syncParams) { s.fileChanged(pathOf(p.TextDocument.URI)) }

func (s *server) changeOnDisk(p watchedFilesParams) any {
	for _, change := range p.Changes {
		s.fileChanged(pathOf(change.URI))
	}
	return nil
}

// fileChanged has everything that may depend on a file read again.
func (s *server) fileChanged(path string) {
	if !isSourceCode(path) {
		for _, project := range s.projects {
			project.stale = true
		}
		for _, b := range s.buffers {
			b.folder = ""
		}
	}
	s.scheduleDependents(path)
}

// unsavedTree is the disk with the text of open files in place of their saved text.
type unsavedTree struct {
	files.Tree
	buffers map[string]*buffer
}

func (t unsavedTree) Read(path string) ([]byte, error) {
	if b := t.bufferOf(path); b != nil {
		return []byte(b.text.content), nil
	}
	return t.Tree.Read(path)
}

// IsFolder also finds an open file that has never been saved.
func (t unsavedTree) IsFolder(path string) (bool, error) {
	isFolder, err := t.Tree.IsFolder(path)
	if err != nil && t.bufferOf(path) != nil {
		return false, nil
	}
	return isFolder, err
}

// bufferOf returns nil for a file that is not open.
func (t unsavedTree) bufferOf(path string) *buffer {
	path = files.Real(path)
	for _, b := range t.buffers {
		if b.path == path {
			return b
		}
	}
	return nil
}
