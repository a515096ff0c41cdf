package lsp

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// project is the listeners whose tool names can collide.
type project struct {
	workspace *workspace.Workspace
	// stale is set if files on disk, or the set of open ones, may have changed.
	stale bool
	// shownProblem is what the user was last told about the config or its files.
	shownProblem string
}

// view is a buffer within its project, with the latest text of all buffers.
type view struct {
	*buffer
	member
	// workspace reports only on the buffer's listener.
	workspace *workspace.Workspace
	// mapping is worked out on the first hover. It returns nil if that fails.
	mapping func() *mapper.MappedListener
}

// member is a file of a project: a listener's own, or a part that is bundled into one.
type member struct {
	// name is the file's name in findings.
	name     string
	listener *workspace.Listener
}

func (m member) isPart() bool { return m.name != m.listener.Name }

// viewOf returns nil for a buffer that is not a member of any project.
func (s *server) viewOf(b *buffer) *view {
	if b == nil {
		return nil
	}
	if b.view == nil {
		b.view = s.newView(b)
	}
	return b.view
}

func (s *server) newView(b *buffer) *view {
	p := s.projects[s.folderOf(b)]
	if p.needsLoadingFor(b) {
		p = s.load(b.folder, p)
	}
	m, isMember := p.find(b)
	if !isMember {
		return nil
	}
	focused := p.workspace.Focus(m.listener.Name, p.openTexts(s.buffers))
	p.workspace = focused
	return &view{b, m, focused, sync.OnceValue(func() *mapper.MappedListener {
		for l := range focused.Result.Reported() {
			return focused.MappingOf(l)
		}
		return nil
	})}
}

// needsLoadingFor accepts a nil project. Typing in a file that is not a member must not search the project each time.
func (p *project) needsLoadingFor(b *buffer) bool {
	_, isMember := p.find(b)
	if p == nil || p.stale {
		return isMember || b.mayBePart || b.looksLikeListener()
	}
	return !isMember && !p.workspace.Config.Excludes(b.path) && b.looksLikeListener()
}

func (b *buffer) looksLikeListener() bool {
	source := document.SourceOf(b.path, b.text.content)
	return lint.MayBeListener(source.Text) && lint.LooksLikeListener(document.ParseSource(source, source.NaturalFormat()))
}

// find accepts a nil project. A part that several listeners use belongs to the first.
func (p *project) find(b *buffer) (m member, found bool) {
	if p == nil {
		return member{}, false
	}
	for _, l := range p.workspace.Listeners {
		if l.RealPath == b.path {
			return member{l.Name, l}, true
		}
		for _, part := range l.Parts {
			if !found && l.Bundle && p.workspace.PathOf(part.Name) == b.path {
				m, found = member{part.Name, l}, true
			}
		}
	}
	return m, found
}

// openTexts returns the text of the open members, by name.
func (p *project) openTexts(buffers map[string]*buffer) map[string]string {
	texts := map[string]string{}
	for _, b := range buffers {
		if m, isMember := p.find(b); isMember {
			texts[m.name] = b.text.content
		}
	}
	return texts
}

// folderOf returns the config's folder, or else the editor's folder that holds the file, or else the file's own.
func (s *server) folderOf(b *buffer) string {
	if b.folder != "" {
		return b.folder
	}
	settings, _ := config.Load(s.disk, filepath.Dir(b.path), s.configPath())
	b.mayBePart = slices.ContainsFunc(settings.Listeners, func(l config.Listener) bool { return l.Bundle })
	root := slices.IndexFunc(s.roots, func(root string) bool { return files.Within(root, b.path) })
	switch {
	case settings.Path != "":
		b.folder = settings.Folder()
	case root >= 0:
		b.folder = s.roots[root]
	default:
		b.folder = filepath.Dir(b.path)
	}
	return b.folder
}

func (s *server) configPath() string {
	if s.options.ConfigPath == "" {
		return ""
	}
	return files.Resolve(s.options.Workspace.Folder, s.options.ConfigPath)
}

// overlay is the disk with the text of open files in place of their saved text.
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

// load reads a project again. Changes to the config count only once they are saved.
func (s *server) load(folder string, old *project) *project {
	p := cmp.Or(old, &project{})
	settings, err := config.Load(s.disk, folder, s.configPath())
	options, tree := s.options.Workspace, overlay{s.disk, map[string]string{}}
	options.Folder, options.Previous, options.ListenersOnly = folder, p.workspace, true
	for _, b := range s.buffers {
		tree.texts[b.path] = b.text.content
		if s.folderOf(b) == folder && !settings.Excludes(b.path) {
			options.Also = append(options.Also, b.path)
		}
	}
	p.workspace, p.stale, s.projects[folder] = workspace.Load(tree, settings, options), false, p

	for _, problem := range p.workspace.Problems {
		if !errors.Is(problem, workspace.ErrNothingFound) {
			err = errors.Join(err, problem)
		}
	}
	if err == nil {
		p.shownProblem = ""
	} else if err.Error() != p.shownProblem {
		p.shownProblem = err.Error()
		s.showError(p.shownProblem)
	}
	return p
}
