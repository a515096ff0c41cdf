// Package discovery finds the listeners and apps that a command works on: from configs, the command line and
// searches of folders. It reads only configs.
package discovery

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/azure"
)

// Request says where to look. Its paths are absolute.
type Request struct {
	Tree files.Tree
	// Folder is the working folder, which reported names are relative to.
	Folder string
	// Targets narrow what is reported.
	Targets []Target
	// Scope is the folder to search if there are no targets. The default is that of
	// a config that has a list, or else the working folder.
	Scope string
	// Folders are more folders to search. If there are any, the targets narrow nothing.
	Folders []string
	// Also are more files to check, if they look like listeners.
	Also []string
	// OneConfig makes the main config apply everywhere. Otherwise a config in another folder applies to that folder.
	OneConfig bool
	// OtherProjects have configs that no search finds.
	OtherProjects []*Project
	// Skips, if set, leaves more files and folders out of searches than the config's exclude does.
	Skips func(path string) bool
}

// Find returns the plan for a request. The main project is that of the config at or above the working folder.
func Find(main *Project, request Request) *Plan {
	f := finder{Plan: &Plan{Request: request, byFolder: map[string]*Project{}, byPath: map[string][]*Entry{}}}
	f.start(f.addProject(main))
	for _, project := range f.OtherProjects {
		f.addProject(project)
	}
	for _, target := range f.Targets {
		f.findTarget(target)
	}
	if !f.isNarrowed() {
		f.findInScope()
	}
	for _, path := range f.Also {
		f.addCandidate(path, InPaths)
	}
	for _, s := range f.Searches {
		f.addListed(s)
	}
	f.adoptCandidates()
	return f.Plan
}

func (r Request) isNarrowed() bool { return len(r.Targets) > 0 && len(r.Folders) == 0 }

type finder struct {
	*Plan
	candidates []candidate
}

// candidate is a file to report on. It becomes an entry only after all configs are known, since any may list it.
type candidate struct {
	path, realPath string
	project        *Project
	reason         Reason
}

func (f *finder) start(main *Project) {
	configFolder := ""
	if main.Config.Path != "" {
		configFolder = main.Config.Folder()
	}
	f.Root = cmp.Or(files.RepoRoot(f.Folder), configFolder, f.Folder)
	if f.Scope == "" && main.HasList {
		f.Scope = configFolder
	}
	f.Scope = cmp.Or(f.Scope, f.Folder)
	if configFolder == "" {
		main = nil
	}
	for _, folder := range files.Upward(f.Scope) {
		f.byFolder[folder] = main
		if folder == configFolder {
			break
		}
	}
}

func (f *finder) addCandidate(path string, reason Reason) {
	f.candidates = append(f.candidates, candidate{path, f.Tree.Real(path), f.ProjectOf(filepath.Dir(path)), reason})
}

// findInScope reports on everything in a folder, and on all that the configs in it list.
func (f *finder) findInScope() {
	f.search(&Search{Name: "this folder", MayBeEmpty: f.Projects[0].HasList, base: f.Scope, reason: InScope})
	for _, folder := range f.Folders {
		f.search(&Search{MayBeEmpty: true, base: folder, reason: InScope})
	}
	for _, p := range slices.Clone(f.Projects) {
		p.IsWhole = p.Config.Path != "" && files.Within(f.Scope, p.Config.Folder())
		if !p.IsWhole {
			continue
		}
		for _, folder := range p.Config.Apps {
			p.Apps = append(p.Apps, App{folder, true})
		}
		// A config in a folder of its own, such as ci, is also about the folders that its listeners are in.
		searched := map[string]bool{}
		for _, entry := range p.Entries {
			entry.IsReported = true
			if folder := filepath.Dir(entry.Path); !searched[folder] && !files.Within(p.Config.Folder(), folder) {
				searched[folder] = true
				f.searchBeside(p, folder)
			}
		}
	}
}

func (f *finder) findTarget(t Target) {
	name := filepath.Base(t.Path)
	switch {
	case t.Text == "-":
		f.candidates = append(f.candidates, candidate{StdinName, StdinName, f.Projects[0], Named})
	case t.Err != nil:
		f.Problems = append(f.Problems, &Problem{t.Path, files.Describe(t.Text, t.Err)})
	case t.IsFolder || t.Pattern != "":
		f.search(&Search{Name: t.Text, base: t.Path, pattern: t.Pattern, reason: InPaths})
	case azure.IsProjectFile(name):
		f.AddApp(App{filepath.Dir(t.Path), true})
	case azure.IsSourceFile(name):
		f.addAppOf(t.Path)
	case azure.IsClientFile(name): // it is checked with the apps that it connects to
		folder := filepath.Dir(t.Path)
		if strings.HasPrefix(filepath.Base(folder), ".") {
			folder = filepath.Dir(folder)
		}
		f.search(&Search{Name: "the folder of " + t.Text, base: folder, pattern: "**/" + HostFile, reason: InPaths})
	default:
		f.addCandidate(t.Path, Named)
	}
}

// addAppOf adds the app that a source file belongs to. A hook may name files that belong to none.
func (f *finder) addAppOf(source string) {
	for _, folder := range files.Upward(source)[1:] {
		if _, err := f.Tree.IsFolder(filepath.Join(folder, HostFile)); err == nil {
			f.AddApp(App{Folder: folder})
			return
		}
	}
}

// adoptCandidates makes each candidate an entry of its project, unless a config lists it.
func (f *finder) adoptCandidates() {
	slices.SortStableFunc(f.candidates, func(a, b candidate) int {
		return strings.Compare(filepath.ToSlash(a.path), filepath.ToSlash(b.path))
	})
	// A file is called by its own name rather than by that of a link to it.
	for _, isLink := range []bool{false, true} {
		for _, c := range f.candidates {
			if (c.path != c.realPath) == isLink {
				f.adopt(c)
			}
		}
	}
}

func (f *finder) adopt(c candidate) {
	if f.byPath[c.realPath] == nil {
		entry, settings := f.add(c.project, config.Listener{Path: c.path}, c.realPath, c.reason), c.project.Config
		entry.IsUnlisted = c.project.HasList && !settings.Excludes(c.path) &&
			(c.reason == InScope || files.Within(settings.Folder(), c.path))
		if c.path == StdinName {
			entry.Name = StdinName
		}
	}
	for _, entry := range f.byPath[c.realPath] {
		entry.IsReported, entry.Reason = true, max(entry.Reason, c.reason)
		entry.IsUnlisted = entry.IsUnlisted && entry.IsFound()
	}
}
