package discovery

import (
	"cmp"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
)

// StdinName is what a document on standard input is called.
const StdinName = "<stdin>"

// Plan is the files and apps that a command works on. None of them has been read, so a file may turn out to be
// something else. The caller may change a plan before it has it linted.
type Plan struct {
	Request
	// Root is the top of the repository, or else the folder of the config, or else the working folder.
	Root string
	// Projects has one entry for each config. The first is that of the working folder.
	Projects []*Project
	Searches []*Search
	// Skipped are the paths that [Request.Skips] has left out.
	Skipped []string
	// Problems are the files and folders that could not be read.
	Problems []*Problem
	// Notes are things that the user should know, but that don't stop the command.
	Notes []string

	// byFolder has the project of each folder that was looked at, or nil if no config is at or above it.
	byFolder map[string]*Project
	// byPath has the entries by their real paths. Configs may list a file more than once.
	byPath map[string][]*Entry
}

// Project is the listeners and apps that one config applies to. Their tool names are compared with each other.
type Project struct {
	Config *config.Config
	// ConfigErr has the config's mistakes, or is a [*Problem] if it can't be read. Config then has its valid parts.
	ConfigErr error
	// HasList is set if the config lists listeners or apps.
	HasList bool
	// IsWhole is set if the command reports on everything in the project.
	IsWhole bool
	// Entries are in the order in which their tools take names.
	Entries []*Entry
	Apps    []App
}

// NewProject returns the project for what loading the config of a folder gave.
func NewProject(settings *config.Config, folder string, err error) *Project {
	if settings.Path == "" && err != nil {
		settings = &config.Config{Path: filepath.Join(folder, config.FileName)}
		err = &Problem{settings.Path, err}
	}
	return &Project{Config: settings, ConfigErr: err, HasList: len(settings.Listeners)+len(settings.Apps) > 0}
}

// App is a folder that may be a Functions app.
type App struct {
	Folder string
	// IsRequired is set if the config or the command line says that it is one.
	IsRequired bool
}

// Entry is a file that may be a listener.
type Entry struct {
	config.Listener
	Project *Project
	// Name is relative to the working folder, and RealPath has links followed.
	Name, RealPath string
	Reason         Reason
	// IsReported is false for a file that is read only because its tools can collide with others.
	IsReported bool
	// IsUnlisted is set if its config should list it, but doesn't.
	IsUnlisted bool
	// IsKnownListener is set if it counts as a listener whatever its content, although only a search found it.
	IsKnownListener bool
	// BundleKind is set on a bundle that a comparison loads beside its source. It is its deployment.
	BundleKind lint.Deployment
}

// Reason is why a file is in a plan. If there are several, the last of these counts.
type Reason uint8

// The reasons.
const (
	// InScope means found by the search that a command without paths does.
	InScope Reason = iota
	// InPaths means in a folder or glob on the command line, or in [Request.Also].
	InPaths
	// Named on the command line.
	Named
	// Listed in a config.
	Listed
)

// IsFound reports whether only a search found the file, and neither a config nor the command line names it.
func (e *Entry) IsFound() bool { return e.Reason < Named }

// Problem is a file or folder that can't be read.
type Problem struct {
	Path string
	// Err has its name.
	Err error
}

func (p *Problem) Error() string { return p.Err.Error() }
func (p *Problem) Unwrap() error { return p.Err }

// NewProblem returns the problem for an error about a path.
func (p *Plan) NewProblem(path string, err error) *Problem {
	return &Problem{path, files.Describe(p.NameOf(path), err)}
}

// NameOf returns the name under which a path is reported.
func (p *Plan) NameOf(path string) string { return files.Relative(p.Folder, path) }

// PathOf returns the absolute path of a reported name.
func (p *Plan) PathOf(name string) string { return files.Absolute(p.Folder, filepath.FromSlash(name)) }

// Covers reports whether the paths on the command line include a file, which need not exist.
func (p *Plan) Covers(path string) bool {
	covers := func(t Target) bool { return selects(t.Path, t.Pattern, path) }
	return !p.isNarrowed() || slices.ContainsFunc(p.Targets, covers)
}

// EntriesAt returns the entries for a file, under any of its names. It includes those that were removed from their project.
func (p *Plan) EntriesAt(path string) []*Entry { return p.byPath[p.Tree.Real(path)] }

// Add adds a file to a project.
func (p *Plan) Add(project *Project, listener config.Listener, reason Reason) *Entry {
	return p.add(project, listener, p.Tree.Real(listener.Path), reason)
}

func (p *Plan) add(project *Project, listener config.Listener, realPath string, reason Reason) *Entry {
	entry := &Entry{Listener: listener, Project: project, Name: p.NameOf(listener.Path), RealPath: realPath, Reason: reason}
	project.Entries, p.byPath[realPath] = append(project.Entries, entry), append(p.byPath[realPath], entry)
	return entry
}

// AddApp adds a folder to the project that it is in.
func (p *Plan) AddApp(app App) {
	project := p.ProjectOf(app.Folder)
	project.Apps = append(project.Apps, app)
}

func (p *Plan) addProject(project *Project) *Project {
	p.Projects = append(p.Projects, project)
	for _, listener := range project.Config.Listeners {
		p.Add(project, listener, Listed)
	}
	return project
}

// ProjectOf returns the project that a file in a folder belongs to, unless a config lists the file. It may add a project.
func (p *Plan) ProjectOf(folder string) *Project {
	if p.OneConfig {
		return p.Projects[0]
	}
	return cmp.Or(p.nearestProject(folder), p.Projects[0])
}

// ProjectAbove is like [Plan.ProjectOf], but adds no project. The path need not exist.
func (p *Plan) ProjectAbove(path string) *Project {
	for _, folder := range files.Upward(path) {
		if project := p.byFolder[folder]; project != nil {
			return project
		}
	}
	return p.Projects[0]
}

// nearestProject returns nil if there is no config at or above a folder.
func (p *Plan) nearestProject(folder string) *Project {
	project, isKnown := p.byFolder[folder]
	if isKnown {
		return project
	}
	project = p.ProjectIn(folder)
	if project != nil {
		p.addProject(project)
	} else if parent := filepath.Dir(folder); parent != folder {
		project = p.nearestProject(parent)
	}
	p.byFolder[folder] = project
	return project
}

// ProjectIn returns the project of the config that is directly in a folder, or nil.
func (r Request) ProjectIn(folder string) *Project {
	settings, err := config.LoadIn(r.Tree, folder, r.Folder)
	if settings.Path == "" && err == nil {
		return nil
	}
	return NewProject(settings, folder, err)
}
