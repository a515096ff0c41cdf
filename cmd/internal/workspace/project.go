package workspace

import (
	"cmp"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/mapper"
)

// project is the listeners and apps that one config applies to. They are linted together.
type project struct {
	config      *config.Config
	profile     mapper.Profile
	profilePath string
	// hasList is set if the config lists listeners or apps.
	hasList bool
	// whole is set if the command reports on everything in the project.
	whole      bool
	listeners  []*Listener
	appFolders []appFolder

	// successor is today's project for the config of a git revision, or nil if that config is gone.
	successor *project
	// isBorrowed is set if a git revision has no usable config, so today's is used.
	isBorrowed bool

	// linted has a file for each listener, and no apps.
	linted lint.Project
	result *lint.Result
}

type appFolder struct {
	path string
	// required is set if the config or the command line says that the folder is an app.
	required bool
}

// listenersInResult leaves out the files that turned out to be something else.
func (p *project) listenersInResult() []*Listener {
	return slices.DeleteFunc(slices.Clone(p.listeners), func(l *Listener) bool { return !l.isListener })
}

// projectWith returns the first project that passes a test, or else that of the working folder.
func (w *Workspace) projectWith(test func(*project) bool) *project {
	return w.projects[max(0, slices.IndexFunc(w.projects, test))]
}

func (l *loader) addProject(settings *config.Config) *project {
	p := &project{config: settings, hasList: len(settings.Listeners)+len(settings.Apps) > 0}
	l.projects = append(l.projects, p)
	for _, entry := range settings.Listeners {
		l.addListener(p, entry, l.tree.Real(entry.Path)).listed = true
	}
	return p
}

func (l *loader) addListener(p *project, entry config.Listener, realPath string) *Listener {
	listener := &Listener{Listener: entry, Config: p.config, RealPath: realPath, Name: l.nameOf(entry.Path), project: p}
	p.listeners, l.byPath[realPath] = append(p.listeners, listener), append(l.byPath[realPath], listener)
	return listener
}

// projectOf returns the project that a file in a folder belongs to, unless a config lists the file.
func (l *loader) projectOf(folder string) *project {
	if l.options.OneConfig {
		return l.projects[0]
	}
	return cmp.Or(l.nearestProject(folder), l.projects[0])
}

// nearestProject returns nil if there is no config at or above a folder.
func (l *loader) nearestProject(folder string) *project {
	p, isKnown := l.byFolder[folder]
	if isKnown {
		return p
	}
	p = l.projectIn(folder)
	if parent := filepath.Dir(folder); p == nil && parent != folder {
		p = l.nearestProject(parent)
	}
	l.byFolder[folder] = p
	return p
}

// projectIn loads the config that is directly in a folder. It returns nil if there is none.
func (l *loader) projectIn(folder string) *project {
	settings, err := config.LoadIn(l.tree, folder, l.options.Folder)
	if l.earlier != nil {
		return l.earlierProject(settings, err, l.earlier.configFolders[folder])
	}
	if err != nil {
		l.badSettings(err)
	}
	if settings.Path == "" {
		return nil
	}
	return l.addProject(settings)
}

func (l *loader) badSettings(err error) {
	l.Problems, l.HasBadSettings = append(l.Problems, err), true
}

// settingsOf combines a project's config with the command's options.
func (l *loader) settingsOf(p *project) lint.Settings {
	settings := lint.Settings{
		Handlers: p.config.Handlers, Clients: p.config.Clients, Severities: p.config.Severities, Profile: p.profile,
	}
	if l.options.Clients != nil {
		settings.Clients = l.options.Clients
	}
	if l.earlier != nil {
		today := l.previousOf(p).linted.Settings
		settings.Clients, settings.Severities, settings.Profile = today.Clients, today.Severities, today.Profile
	}
	if l.options.AllFindings {
		settings.Severities = nil
		return settings
	}
	folder, configFolder := l.options.Folder, p.config.Folder()
	settings.IgnorePath = func(name string) string { return files.Relative(configFolder, files.Absolute(folder, name)) }
	reported, reportsOnAll := map[string]bool{}, l.reportsOnAll(p)
	for _, listener := range p.listeners {
		reported[listener.Path] = reported[listener.Path] || listener.reported
	}
	for _, entry := range p.config.Ignores {
		covered := reportsOnAll || reported[files.Absolute(configFolder, filepath.FromSlash(entry.File))]
		settings.Ignores = append(settings.Ignores, lint.Ignore{
			Rule: entry.Rule, File: entry.File, Operation: entry.Operation, At: entry.At,
			Covered: covered && len(l.Problems) == 0,
		})
	}
	return settings
}

// reportsOnAll reports whether the command checks everything that a project's ignores can refer to.
func (l *loader) reportsOnAll(p *project) bool {
	switch {
	case len(l.arguments) == 0:
		return p.whole
	case l.Covers(p.config.Folder()):
		return true
	}
	inBackground := func(listener *Listener) bool { return !listener.reported }
	return p.hasList && len(p.config.Apps) == 0 && !slices.ContainsFunc(p.listeners, inBackground)
}

// previousOf returns the project of [Options.Previous] that corresponds to p, or nil if there is no such workspace.
func (l *loader) previousOf(p *project) *project {
	previous := l.options.Previous
	if previous == nil {
		return nil
	}
	if l.earlier != nil {
		return cmp.Or(l.earlier.configFolders[p.config.Folder()], previous.projects[0])
	}
	return previous.projectWith(func(other *project) bool { return other.config.Path == p.config.Path })
}
