package lsp

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// buffer is a file that is open in the editor, with its unsaved text.
type buffer struct {
	uri, path string
	version   int
	text      *text
	// folder is its project's.
	folder string
}

// project is the listeners whose names are settled together.
type project struct {
	workspace *workspace.Workspace
	// stale is set where files on disk, or the set of open ones, may have changed.
	stale bool
	// complaint is what is wrong with the config or its files, and told whether the user has heard it.
	complaint string
	told      bool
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

// overlay is the disk with open listeners laid over it. The config counts only once it is saved.
type overlay struct {
	files.Tree
	texts map[string]string
}

func (o overlay) Read(path string) ([]byte, error) {
	if text, isOpen := o.texts[files.Real(path)]; isOpen {
		return []byte(text), nil
	}
	return o.Tree.Read(path)
}

// folderOf returns the config's folder, else the editor's root, else the file's own folder.
func (s *server) folderOf(b *buffer) string {
	if b.folder == "" {
		b.folder = filepath.Dir(b.path)
		if settings, _ := config.Load(s.disk, b.folder, s.configPath()); settings.Path != "" {
			b.folder = settings.Folder()
		} else if i := slices.IndexFunc(s.roots, func(root string) bool { return files.Within(root, b.path) }); i >= 0 {
			b.folder = s.roots[i]
		}
	}
	return b.folder
}

func (s *server) configPath() string {
	if s.options.ConfigPath == "" {
		return ""
	}
	return files.Absolute(s.options.Workspace.Folder, s.options.ConfigPath)
}

// view is a buffer within its project, as of its latest text.
type view struct {
	*buffer
	// workspace reports on this buffer only.
	workspace *workspace.Workspace
	listener  *mapper.MappedListener
}

// viewOf returns nil for a buffer that is no listener.
func (s *server) viewOf(b *buffer) *view {
	if b == nil {
		return nil
	}
	p := s.projects[s.folderOf(b)]
	if p == nil || p.stale || p.indexOf(b) < 0 {
		// Other files must not cost a search of the project on every key.
		if isListed := p != nil && p.indexOf(b) >= 0; !isListed && !b.looksLikeListener(p) {
			return nil
		}
		p = s.load(b.folder, p)
	}
	index := p.indexOf(b)
	if index < 0 {
		return nil
	}
	l := p.workspace.Listeners[index]
	p.workspace = p.workspace.Focus(l.Name, p.edits(s.buffers))
	mapped := p.workspace.Result.Listeners[index].Mapped
	if l.Found && !lint.LooksLikeListener(mapped.Document) {
		return nil
	}
	return &view{b, p.workspace, mapped}
}

func (b *buffer) looksLikeListener(p *project) bool {
	isExcluded := p != nil && !p.stale && p.workspace.Config.Excludes(b.path)
	return !isExcluded && lint.MayBeListener(b.text.content) && lint.LooksLikeListener(document.Parse(b.path, []byte(b.text.content)))
}

func (p *project) indexOf(b *buffer) int {
	return slices.IndexFunc(p.workspace.Listeners, func(l *workspace.Listener) bool { return l.RealPath == b.path })
}

// edits returns the text of the open listeners, by name.
func (p *project) edits(buffers map[string]*buffer) map[string]string {
	texts := map[string]string{}
	for _, b := range buffers {
		if i := p.indexOf(b); i >= 0 {
			texts[p.workspace.Listeners[i].Name] = b.text.content
		}
	}
	return texts
}

func (s *server) load(folder string, old *project) *project {
	old = cmp.Or(old, &project{})
	settings, err := config.Load(s.disk, folder, s.configPath())
	options, tree := s.options.Workspace, overlay{s.disk, map[string]string{}}
	options.Folder, options.Previous, options.ListenersOnly = folder, old.workspace, true
	options.Keep = lint.KeepMapping
	for _, b := range s.buffers {
		if tree.texts[b.path] = b.text.content; s.folderOf(b) == folder && !settings.Excludes(b.path) {
			options.Also = append(options.Also, b.path)
		}
	}
	p := &project{workspace: workspace.Load(tree, settings, options)}
	for _, problem := range p.workspace.Problems {
		if !errors.Is(problem, workspace.ErrNothingFound) {
			err = errors.Join(err, problem)
		}
	}
	if err != nil {
		p.complaint, p.told = err.Error(), old.told && old.complaint == err.Error()
	}
	s.projects[folder] = p
	return p
}
