// Package workspace gathers a project's listeners and apps from the config, the
// command line and searches of folders, and lints them.
package workspace

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
)

// Options say what to load.
type Options struct {
	// Folder is absolute. Paths and reported names are relative to it.
	Folder string
	// Paths are files, folders, globs or "-". They narrow what is reported.
	Paths         []string
	Slug, Version string
	Clients       []string
	Stdin         io.Reader

	// These three are passed on to [lint.Project].
	Fixes   []lint.FixKind
	Keep    lint.Keep
	MapOnly bool

	// AllFindings turns off the config's ignores and severities, which hide findings but change no verdict.
	AllFindings bool
	// Also are absolute paths to take as listeners if they look like one, beside all else.
	Also []string
	// ListenersOnly leaves Functions apps out.
	ListenersOnly bool
	// Earlier is set for an earlier revision of Previous. Missing files are then skipped, and
	// Previous's clients, severities and profile apply, so that changing those fails nothing old.
	Earlier bool
	// Previous is reused for the listeners that have not changed since.
	Previous *Workspace
}

// StdinName is what a document on standard input is called.
const StdinName = "<stdin>"

// Workspace is a linted project. It is not changed once it is loaded.
type Workspace struct {
	Result *lint.Result
	Config *config.Config
	// Listeners are in the order of the result's.
	Listeners []*Listener
	// Problems are the files that could not be read. The others are still loaded.
	Problems []error

	options Options
	root    string
	// project has a file for each listener.
	project lint.Project
}

// Listener is a listener's file.
type Listener struct {
	config.Listener
	// Name is relative to the working folder, and RealPath has links followed.
	Name, RealPath string
	SlugGuessed    bool
	// Found is set where a search found it, and nobody named it.
	Found bool

	reported bool
	// isListener is set once the file is read, unless it turns out to be something else.
	isListener bool
}

// ErrNothingFound is wrapped where there is no listener or app to work on.
var ErrNothingFound = errors.New("found no OpenAPI document or Functions app")

// Load reads and lints a project.
func Load(tree files.Tree, settings *config.Config, options Options) *Workspace {
	w := &Workspace{Config: settings, options: options, root: files.RepoRoot(options.Folder)}
	if w.root == "" && settings.Path != "" {
		w.root = settings.Folder()
	}
	w.root = cmp.Or(w.root, options.Folder)
	l := loader{Workspace: w, tree: tree}
	l.gather()
	l.lint()
	l.reportEmptySearches()
	w.options.Previous = nil // or each workspace would keep all the earlier ones in memory
	return w
}

// IsEmpty reports whether there is nothing to report on.
func (w *Workspace) IsEmpty() bool {
	return len(w.Result.Apps) == 0 && !slices.ContainsFunc(w.Listeners, func(l *Listener) bool { return l.reported })
}

// PathOf returns the absolute path of a reported name.
func (w *Workspace) PathOf(name string) string { return files.Absolute(w.options.Folder, name) }

// RepoPath makes a reported name relative to the repository or, outside one, to the config.
func (w *Workspace) RepoPath(name string) string { return w.relativeTo(w.root, name) }

func (w *Workspace) relativeTo(folder, name string) string {
	if name == StdinName || folder == w.options.Folder {
		return name
	}
	return files.Relative(folder, w.PathOf(name))
}

// ProjectFolder is what a snapshot's files are relative to: the config's folder, else the
// repository, so that a snapshot is the same wherever the command runs.
func (w *Workspace) ProjectFolder() string {
	if w.Config.Path != "" {
		return w.Config.Folder()
	}
	return w.root
}

// ProjectPath makes a reported name relative to [Workspace.ProjectFolder].
func (w *Workspace) ProjectPath(name string) string { return w.relativeTo(w.ProjectFolder(), name) }

// GuessedSlugs returns the reported listeners whose slug is a guess, by name.
func (w *Workspace) GuessedSlugs() map[string]bool {
	guessed := map[string]bool{}
	for _, l := range w.Listeners {
		if l.SlugGuessed && l.reported {
			guessed[l.Name] = true
		}
	}
	return guessed
}
