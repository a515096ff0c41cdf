// Package workspace gathers listeners and apps from configs, the command line and searches of folders, and lints them.
package workspace

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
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
	// OneConfig makes the given config apply everywhere. Otherwise a config in another folder applies to that folder.
	OneConfig bool
	// MayBeEmpty accepts a search that finds nothing.
	MayBeEmpty bool

	// These three are passed on to [lint.Project].
	Fixes   []lint.FixKind
	Keep    lint.Keep
	MapOnly bool

	// Bundle is set for the command that writes a bundle.
	Bundle *BundleOptions
	// AllowedFolders are absolute. A $ref may lead into them, although they are outside the repository.
	AllowedFolders []string

	// AllFindings turns off the config's ignores and severities, which hide findings but change no verdict.
	AllFindings bool
	// Also are the absolute paths of more files to check, if they look like listeners.
	Also []string
	// ListenersOnly leaves Functions apps out.
	ListenersOnly bool
	// Previous is reused for the listeners that have not changed since.
	Previous *Workspace
}

// StdinName is what a document on standard input is called.
const StdinName = "<stdin>"

// Workspace is everything that one command works on, linted. It does not change once it is loaded.
type Workspace struct {
	Result *lint.Result
	// Config is the one for the working folder. Listeners in other folders may have their own.
	Config *config.Config
	// Listeners are in the same order as those of the result.
	Listeners []*Listener
	// Problems are the files that could not be read. The others are still loaded.
	Problems []error
	// HasBadSettings is set if one of the problems is in a config or a gateway profile, so the result may be wrong.
	HasBadSettings bool
	// Notes are things that the user should know, but that don't stop the command.
	Notes []string

	options Options
	// root is the top of the repository, or else the folder of the config, or else the working folder.
	root string
	// projects has one entry for each config. The first is that of Config.
	projects []*project
	// byFolder has the project of each folder that was looked at, or nil if no config is at or above it.
	byFolder map[string]*project
	// arguments are the Paths, resolved.
	arguments []argument
}

// Listener is a listener's file.
type Listener struct {
	config.Listener
	// Config is the one that applies to it.
	Config *config.Config
	// Name is relative to the working folder, and RealPath has links followed.
	Name, RealPath string
	SlugGuessed    bool
	// Found is set if only a search found it, and neither a config nor the command line names it.
	Found bool
	// Parts are the files that it refers to.
	Parts []bundle.Part

	project *project
	// today is what a listener of a git revision has become, or nil.
	today *Listener
	// isMissing is set if the config of a git revision lists a file that the revision does not have.
	isMissing bool

	reported bool
	// listed is set if a config lists it, and unlisted if its config should but doesn't.
	listed, unlisted bool
	// needsAnnotations skips the file unless it has MCP annotations.
	needsAnnotations bool
	// These three are known once the file is read.
	isListener, isUnreadable, isLFSPointer bool
	// bundleOf is [lint.Listener.BundleOf].
	bundleOf string
	// isRemoved is set if another listener covers this file.
	isRemoved bool

	read     func() ([]byte, error)
	readPart bundle.Reader
}

// ErrNothingFound is wrapped if there is no listener or app to work on.
var ErrNothingFound = errors.New("found no OpenAPI document or Functions app")

// Load reads and lints the files that the options select. The config is the one for the working folder.
func Load(tree files.Tree, settings *config.Config, options Options) *Workspace {
	l := newLoader(tree, options)
	l.start(l.addProject(settings))
	for _, text := range options.Paths {
		l.arguments = append(l.arguments, l.resolve(text))
	}
	l.gather(l.scope())
	l.finish()
	l.reportEmptySearches()
	return l.Workspace
}

// loader builds a workspace.
type loader struct {
	*Workspace
	tree files.Tree
	// earlier is nil unless the tree is a git revision.
	earlier *earlier

	// byPath has the listeners by their real paths. Configs may list a file more than once.
	byPath     map[string][]*Listener
	candidates []*candidate
	searches   []*search
}

func newLoader(tree files.Tree, options Options) *loader {
	return &loader{
		Workspace: &Workspace{options: options, byFolder: map[string]*project{}},
		tree:      tree, byPath: map[string][]*Listener{},
	}
}

// start sets the project of the working folder.
func (l *loader) start(main *project) {
	l.Config, l.root = main.config, files.RepoRoot(l.options.Folder)
	if l.root == "" && l.Config.Path != "" {
		l.root = l.Config.Folder()
	}
	l.root = cmp.Or(l.root, l.options.Folder)
	for _, folder := range files.Upward(l.options.Folder) {
		l.byFolder[folder] = nil
		if l.Config.Path != "" {
			l.byFolder[folder] = main
		}
		if l.Config.Path != "" && folder == l.Config.Folder() {
			break
		}
	}
}

// scope returns the folder that is searched if the command has no paths.
func (w *Workspace) scope() string {
	if w.projects[0].hasList {
		return w.Config.Folder()
	}
	return w.options.Folder
}

// IsEmpty reports whether there is nothing to report on.
func (w *Workspace) IsEmpty() bool {
	return len(w.Result.Apps) == 0 && !slices.ContainsFunc(w.Listeners, func(l *Listener) bool { return l.reported })
}

// Inputs returns the paths of the configs, gateway profiles, listeners and their parts.
func (w *Workspace) Inputs() []string {
	var paths []string
	for _, p := range w.projects {
		paths = append(paths, p.config.Path, p.profilePath)
	}
	for _, l := range w.Listeners {
		paths = append(paths, w.pathsOf(l)...)
	}
	return paths
}

// PathOf returns the absolute path of a reported name.
func (w *Workspace) PathOf(name string) string { return files.Absolute(w.options.Folder, name) }

func (w *Workspace) nameOf(path string) string { return files.Relative(w.options.Folder, path) }

// RepoPath makes a reported name relative to the repository or, outside one, to the config.
func (w *Workspace) RepoPath(name string) string { return w.relativeTo(w.root, name) }

func (w *Workspace) relativeTo(folder, name string) string {
	if name == StdinName || folder == w.options.Folder {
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
	return w.root
}

// ProjectPath makes a reported name relative to [Workspace.ProjectFolder].
func (w *Workspace) ProjectPath(name string) string { return w.relativeTo(w.ProjectFolder(), name) }

// GuessedSlugs returns the names of the reported listeners whose slug is a guess.
func (w *Workspace) GuessedSlugs() map[string]bool {
	guessed := map[string]bool{}
	for _, l := range w.Listeners {
		if l.SlugGuessed && l.reported {
			guessed[l.Name] = true
		}
	}
	return guessed
}
