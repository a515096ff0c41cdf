package lsp

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
)

// checked is a linted workspace.
type checked struct {
	workspace *workspace.Workspace
	// badSettings is a mistake in a config or a gateway profile. Any name, verdict or fix may then be wrong.
	badSettings error
}

// project is the listeners whose tool names can collide.
type project struct {
	checked
	// members are its files, by their real paths.
	members map[string]member
	// edited are the names of the listeners whose text or parts have changed since the workspace was linted.
	edited map[string]bool
	// openParts is the last result of [server.openParts].
	openParts map[string]bool
	// stale is set if files on disk, or the set of open ones, may have changed.
	stale bool
	// shownProblem is what the user was last told about its config or files.
	shownProblem string
}

// member is a file of a project: a listener's own, or a part or an overlay that is bundled into some.
type member struct {
	// name is the file's name in findings.
	name string
	// users are the names of the listeners that read it.
	users             []string
	isPart, isOverlay bool
}

// listenerView returns nil for a buffer that is neither a listener nor a part of one.
func (s *server) listenerView(b *buffer) *view {
	p := s.projectOf(b)
	if p == nil {
		return nil
	}
	m := p.members[b.path]
	reported := []string{m.name}
	if m.isPart {
		reported = m.users
	}
	p.workspace = p.workspace.Focus(reported, p.edited)
	if now := s.openParts(p.workspace); now != nil && !maps.Equal(now, p.openParts) {
		p.openParts = now
		s.fileChanged(b.path) // a file that was checked on its own is a part now, or the reverse
	}
	for _, l := range p.workspace.Result.Listeners {
		delete(p.edited, l.File)
	}
	p.addMembers()
	v := &view{buffer: b, member: m, checked: p.checked, listeners: slices.Collect(p.workspace.Result.Reported())}
	if v.isQuiet = !v.concernsMCP(); !v.isQuiet {
		s.showProblem(p)
	}
	return v
}

// openParts returns the paths of the open files that listeners refer to, or nil while an edited one can't be read.
func (s *server) openParts(w *workspace.Workspace) map[string]bool {
	paths := map[string]bool{}
	for _, l := range w.Result.Listeners {
		if !l.Background && (l.State == lint.Malformed || l.State == lint.Unreadable) {
			return nil
		}
		for _, part := range l.Parts {
			paths[w.PathOf(part.Name)] = true
		}
	}
	isOpen := map[string]bool{}
	for _, b := range s.buffers {
		if paths[b.path] {
			isOpen[b.path] = true
		}
	}
	return isOpen
}

// projectOf returns the project that has a buffer as a member, or nil.
func (s *server) projectOf(b *buffer) *project {
	own := s.folderOf(b)
	// Typing in a file that is not a member must not search the project each time.
	if p := s.projects[own]; p == nil || p.stale {
		if b.mayBePart || b.looksLikeListener() {
			s.load(own)
		}
	} else if !p.has(b) && !p.workspace.Config.Excludes(b.path) && b.looksLikeListener() {
		s.load(own)
	}
	// A file may be outside the folder of its config.
	for _, folder := range slices.Insert(slices.Sorted(maps.Keys(s.projects)), 0, own) {
		if p := s.projects[folder]; p.has(b) && p.stale {
			s.load(folder)
		}
		if p := s.projects[folder]; p.has(b) {
			return p
		}
	}
	return nil
}

func (p *project) has(b *buffer) bool { return p != nil && p.members[b.path].name != "" }

// addMembers removes no member, so that a syntax error in a listener doesn't take its parts away.
func (p *project) addMembers() {
	w := p.workspace
	realPath := func(name string) string { return files.Real(w.PathOf(name)) }
	add := func(path string, m member, user string) {
		old := p.members[path]
		if old.name != "" && !old.isPart { // it is a listener, although another one refers to it
			m = old
		}
		if m.users = old.users; !slices.Contains(m.users, user) {
			m.users = append(m.users, user)
		}
		p.members[path] = m
	}
	for l := range w.Result.Reported() {
		add(realPath(l.File), member{name: l.File}, l.File)
		if l.Bundle == nil {
			continue
		}
		overlay := realPath(l.Overlay())
		for _, part := range l.Parts {
			path := w.PathOf(part.Name)
			add(path, member{name: part.Name, isPart: true, isOverlay: path == overlay}, l.File)
		}
	}
}

func (s *server) folderOf(b *buffer) string {
	if b.folder == "" {
		settings, _ := s.configFor(filepath.Dir(b.path)) // load reports the error
		b.mayBePart = slices.ContainsFunc(settings.Listeners, func(l config.Listener) bool { return l.Bundle })
		b.folder = s.projectFolder(b.path, settings)
	}
	return b.folder
}

// projectFolder returns the config's folder, or else the editor's folder that holds the file, or else the file's own.
func (s *server) projectFolder(path string, settings *config.Config) string {
	if settings.Path != "" {
		return settings.Folder()
	}
	return cmp.Or(s.rootOf(path), filepath.Dir(path))
}

// rootOf returns the editor's folder that holds a file, or "".
func (s *server) rootOf(path string) string {
	if i := slices.IndexFunc(s.roots, func(root string) bool { return files.Within(root, path) }); i >= 0 {
		return s.roots[i]
	}
	return ""
}

// configFor reads the disk, so changes to the config count only once they are saved.
func (s *server) configFor(folder string) (*config.Config, error) {
	return config.Load(s.disk, folder, s.options.ConfigPath)
}

// load reads a project, or reads it again.
func (s *server) load(folder string) {
	p := cmp.Or(s.projects[folder], &project{})
	settings, configErr := s.configFor(folder)
	options := s.options.Workspace
	options.Folder, options.Previous, options.ListenersOnly, options.MayBeEmpty = folder, p.workspace, true, true
	for _, b := range s.buffers {
		if !isSourceCode(b.path) && s.folderOf(b) == folder && !settings.Excludes(b.path) {
			options.Also = append(options.Also, b.path)
		}
	}
	p.checked, p.stale = s.check(settings, configErr, options), false
	p.members, p.edited, p.openParts = map[string]member{}, map[string]bool{}, s.openParts(p.workspace)
	p.addMembers()
	s.projects[folder] = p
	if settings.Path != "" { // whoever has a config wants to know, even if its mistake hides the listeners
		s.showProblem(p)
	}
}

func (s *server) check(settings *config.Config, configErr error, options workspace.Options) checked {
	w := workspace.Load(s.unsaved, settings, options)
	if configErr == nil && w.HasBadSettings {
		return checked{w, errors.Join(w.Problems...)}
	}
	return checked{w, configErr}
}

// showProblem tells the user about a project's config or files, once for each problem.
func (s *server) showProblem(p *project) {
	problem := cmp.Or(p.badSettings, errors.Join(p.workspace.Problems...))
	if problem == nil {
		p.shownProblem = ""
	} else if problem.Error() != p.shownProblem {
		p.shownProblem = problem.Error()
		s.showError(p.shownProblem)
	}
}
