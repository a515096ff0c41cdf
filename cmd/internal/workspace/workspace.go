// Package workspace reads and lints the listeners and apps that package discovery finds.
package workspace

import (
	"errors"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
)

// Workspace is everything that one command works on, linted.
type Workspace struct {
	Result *lint.Result
	// Config is the one for the working folder. Listeners in other folders may have their own.
	Config *config.Config
	// Projects has one entry for each config. The first is that of Config.
	Projects []*Project
	// Listeners are those of all projects, in the same order as those of the result.
	Listeners []*Listener
	// Problems are the files that could not be read. The others are still loaded.
	Problems []error
	// HasBadSettings is set if one of the problems is in a config or a gateway profile, so the result may be wrong.
	HasBadSettings bool
	// HasUnlistedOverlay is set if no config gives [Options.Overlay] to a listener that is reported.
	HasUnlistedOverlay bool
	// IsOverKeepLimit is set if there are more files than [Options.KeepLimit].
	IsOverKeepLimit bool
	// Notes are things that the user should know, but that don't stop the command.
	Notes []string

	Plan    *discovery.Plan
	Options Options
	// EveryFile searches all of [discovery.Plan.Root], without regard to configs and the command's paths.
	EveryFile func() *discovery.Plan
	// others serves as [lint.Project.Others].
	others func() []lint.File
	reach  *reach
	// unlistedOverlays are those that no config names.
	unlistedOverlays func() []overlayFile
	// loaded has the plan's entries as they were loaded.
	loaded     []discovery.Entry
	loadedApps int
	// skipped has the bundles that were taken out of the plan, because their source is bundled.
	skipped []*Listener
}

// Project is the listeners and apps that one config applies to, linted together.
type Project struct {
	*discovery.Project
	// Listeners are the entries that turned out to be listeners, in the same order as those of the result.
	Listeners []*Listener
	Result    *lint.Result

	profilePath string
	// withSkipped is the result before some bundles were skipped, if any were. A later load need not parse them again.
	withSkipped *lint.Result
	// linted has a file for each listener, and no apps.
	linted lint.Project
}

// Listener is a file that has been read, and is a listener.
type Listener struct {
	*discovery.Entry
	// Slug and Version are those of the entry, or else from the command line, or else guessed.
	Slug, Version string
	SlugGuessed   bool
	Summary       *lint.Listener
}

// slugAndVersion identify a listener on the gateway, whichever file it has.
func (l *Listener) slugAndVersion() [2]string { return [2]string{l.Slug, l.Version} }

// ErrNothingFound is wrapped if there is no listener or app to work on.
var ErrNothingFound = errors.New("found no OpenAPI document or Functions app")

// Load finds, reads and lints the files that the options select. The config is the one for the working folder.
func Load(tree files.Tree, settings *config.Config, options Options) *Workspace {
	request := discovery.Request{
		Tree: tree, Folder: options.Folder, Also: options.Also, OneConfig: options.OneConfig, Skips: options.Skips,
	}
	for _, text := range options.Paths {
		request.Targets = append(request.Targets, discovery.Resolve(tree, options.Folder, text))
	}
	return Lint(discovery.Find(discovery.NewProject(settings, options.Folder, nil), request), options)
}

// IsEmpty reports whether there is nothing to report on.
func (w *Workspace) IsEmpty() bool {
	return len(w.Result.Apps) == 0 && !slices.ContainsFunc(w.Listeners, func(l *Listener) bool { return l.IsReported })
}

// Inputs returns the paths of the configs, gateway profiles, listeners and their parts.
func (w *Workspace) Inputs() []string {
	var paths []string
	for _, p := range w.Projects {
		paths = append(paths, p.Config.Path, p.profilePath)
	}
	for _, l := range w.Listeners {
		paths = append(paths, w.PathsOf(l)...)
	}
	return paths
}

// PathsOf returns the paths of the listener's file and its parts.
func (w *Workspace) PathsOf(listener *Listener) []string {
	paths := []string{listener.Path}
	for _, part := range listener.Summary.Parts {
		paths = append(paths, w.PathOf(part.Name))
	}
	return paths
}

// PathOf returns the absolute path of a reported name.
func (w *Workspace) PathOf(name string) string { return w.Plan.PathOf(name) }

// RepoPath makes a reported name relative to the repository or, outside one, to the config.
func (w *Workspace) RepoPath(name string) string { return w.relativeTo(w.Plan.Root, name) }

func (w *Workspace) relativeTo(folder, name string) string {
	if name == discovery.StdinName || folder == w.Plan.Folder {
		return name
	}
	return files.Relative(folder, w.PathOf(name))
}

// ProjectFolder is the folder that a snapshot's files are relative to: that of the config, or else the
// repository. So a snapshot is the same wherever the command runs.
func (w *Workspace) ProjectFolder() string {
	if w.Config.Path != "" {
		return w.Config.Folder()
	}
	return w.Plan.Root
}

// ProjectPath makes a reported name relative to [Workspace.ProjectFolder].
func (w *Workspace) ProjectPath(name string) string { return w.relativeTo(w.ProjectFolder(), name) }

// GuessedSlugs returns the names of the reported listeners whose slug is a guess.
func (w *Workspace) GuessedSlugs() map[string]bool {
	guessed := map[string]bool{}
	for _, l := range w.Listeners {
		if l.SlugGuessed && l.IsReported {
			guessed[l.Name] = true
		}
	}
	return guessed
}

// ProjectOf returns the linted state of one of the plan's projects.
func (w *Workspace) ProjectOf(planned *discovery.Project) *Project {
	return w.projectWith(func(p *Project) bool { return p.Project == planned })
}

// projectWith returns the first project that passes a test, or else that of the working folder.
func (w *Workspace) projectWith(test func(*Project) bool) *Project {
	return w.Projects[max(0, slices.IndexFunc(w.Projects, test))]
}
