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
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
)

// project is the listeners whose tool names can collide.
type project struct {
	workspace *workspace.Workspace
	// stale is set if files on disk, or the set of open ones, may have changed.
	stale bool
	// problem is what is wrong with the config or its files, or nil.
	problem error
}

// member is a file of a project: a listener's own, or a part or an overlay that is bundled into one.
type member struct {
	// name is the file's name in findings.
	name     string
	listener *workspace.Listener
}

func (m member) isPart() bool { return m.listener != nil && m.name != m.listener.Name }

// listenerView returns nil for a buffer that is neither a listener nor a part of one.
func (s *server) listenerView(b *buffer) *view {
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
	v := &view{buffer: b, member: m, workspace: focused}
	v.mapping = sync.OnceValue(func() *mapper.MappedListener {
		// The config may list one file several times, with different overlays.
		for l := range focused.Result.Reported() {
			if focused.Listeners[l.Index] == m.listener {
				return focused.MappingOf(l)
			}
		}
		return nil
	})
	if v.isQuiet = !s.concernsMCP(v); !v.isQuiet {
		s.showProblem(b.folder, p.problem)
	}
	return v
}

// typoRules report the annotations that a search of the text would miss.
var typoRules = []string{"misspelt-opt-in", "misspelt-annotation"}

// concernsMCP is false for an ordinary OpenAPI document, which may never go to the gateway.
func (s *server) concernsMCP(v *view) bool {
	result, tree := v.workspace.Result, s.tree()
	isTypo := func(f *lint.Finding) bool { return slices.Contains(typoRules, f.Rule.ID) }
	hasAnnotations := func(name string) bool {
		content, _ := tree.Read(v.workspace.PathOf(name)) // a part that can't be read shows no annotations
		return lint.HasAnnotations(content)
	}
	return !v.listener.IsFound() || len(result.Summaries()) > 0 || slices.ContainsFunc(result.Findings, isTypo) ||
		hasAnnotations(v.listener.Name) ||
		slices.ContainsFunc(v.listener.Summary.Parts, func(part bundle.Part) bool { return hasAnnotations(part.Name) })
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
		for _, part := range l.Summary.Parts {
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

func (s *server) folderOf(b *buffer) string {
	if b.folder == "" {
		settings, _ := config.Load(s.disk, filepath.Dir(b.path), s.configPath())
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
	if i := slices.IndexFunc(s.roots, func(root string) bool { return files.Within(root, path) }); i >= 0 {
		return s.roots[i]
	}
	return filepath.Dir(path)
}

func (s *server) configPath() string {
	if s.options.ConfigPath == "" {
		return ""
	}
	return files.Resolve(s.options.Workspace.Folder, s.options.ConfigPath)
}

// load reads a project again. Changes to the config count only once they are saved.
func (s *server) load(folder string, old *project) *project {
	p := cmp.Or(old, &project{})
	settings, err := config.Load(s.disk, folder, s.configPath())
	options := s.options.Workspace
	options.Folder, options.Previous, options.ListenersOnly = folder, p.workspace, true
	for _, b := range s.buffers {
		if !b.isSourceCode() && s.folderOf(b) == folder && !settings.Excludes(b.path) {
			options.Also = append(options.Also, b.path)
		}
	}
	p.workspace, p.stale, s.projects[folder] = workspace.Load(s.tree(), settings, options), false, p

	for _, problem := range p.workspace.Problems {
		if !errors.Is(problem, workspace.ErrNothingFound) {
			err = errors.Join(err, problem)
		}
	}
	p.problem = err
	if settings.Path != "" { // whoever has a config wants to know, even if its mistake hides the listeners
		s.showProblem(folder, err)
	}
	return p
}

// showProblem tells the user about a project's config or files, once for each problem.
func (s *server) showProblem(project string, err error) {
	if err == nil {
		delete(s.shownProblems, project)
	} else if err.Error() != s.shownProblems[project] {
		s.shownProblems[project] = err.Error()
		s.showError(err.Error())
	}
}
