package discovery

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
)

// HostFile marks the folder of a Functions app.
const HostFile = "host.json"

// A build copies an app's host.json into these.
var buildFolders = []string{"bin", "obj", "target", "build", "publish"}

// Search is the search of one folder.
type Search struct {
	// Name is for the error if nothing is found, unless MayBeEmpty is set.
	Name       string
	MayBeEmpty bool
	// Files and Apps are the real paths and the folders that were found.
	Files, Apps []string

	base, pattern string
	reason        Reason
	// owner, if set, gets what is found, in place of the project of the folder. Subfolders are then left out.
	owner *Project
}

type walker struct {
	*finder
	*Search
	realBase string
	ignored  map[string]bool
}

func (f *finder) search(s *Search) {
	f.Searches = append(f.Searches, s)
	if isFolder, _ := f.Tree.IsFolder(s.base); isFolder {
		f.ProjectOf(s.base)
		walker{f, s, f.Tree.Real(s.base), map[string]bool{}}.walk(s.base)
	}
}

// searchBeside looks for more listeners in a folder where a project has some, unless another config applies there.
func (f *finder) searchBeside(p *Project, folder string) {
	if files.Within(f.Root, folder) && (f.OneConfig || f.nearestProject(folder) == nil) {
		f.search(&Search{MayBeEmpty: true, base: folder, reason: InScope, owner: p})
	}
}

func (w walker) walk(folder string) {
	entries, err := w.Tree.List(folder)
	if err != nil {
		w.Problems = append(w.Problems, w.NewProblem(folder, err))
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e files.Entry) bool { return e.Name == name })
	}
	if folder != w.base && has(".git") && git.IsWorktreeInsideRepository(folder) {
		return // it has the files of another branch
	}
	if folder == w.base || has(".git") {
		w.askGit(folder)
	}
	hasConfig := slices.ContainsFunc(config.FileNames, func(name string) bool {
		return has(name) && !w.ignored[filepath.Join(folder, name)]
	})
	p, isApp := w.projectFor(folder, hasConfig), has(HostFile)
	// A folder that the user names is searched, even if the config excludes it.
	appliesExcludes := !p.Config.Excludes(w.base)
	for _, entry := range entries {
		if entry.IsFolder && slices.Contains(files.NeverSearched, entry.Name) ||
			!entry.IsFolder && !files.IsYAMLOrJSON(entry.Name) {
			continue
		}
		path := filepath.Join(folder, entry.Name)
		relative := files.Relative(w.base, path)
		switch {
		case w.ignored[path] || appliesExcludes && p.Config.Excludes(path):
		case w.Skips != nil && entry.Name != HostFile && w.Skips(path): // an app is more than that file
			w.Skipped = append(w.Skipped, path)
		case entry.IsFolder:
			if w.owner == nil && mayMatchBelow(w.pattern, relative) && (!isApp || !slices.Contains(buildFolders, entry.Name)) {
				w.walk(path)
			}
		case w.pattern != "" && !files.Matches(w.pattern, relative) || config.IsOwnFile(entry.Name):
		case entry.Name == HostFile:
			w.Apps, p.Apps = append(w.Apps, folder), append(p.Apps, App{Folder: folder})
		case entry.IsLink:
			w.addFound(w.Search, p, path, w.Tree.Real(path))
		default:
			w.addFound(w.Search, p, path, filepath.Join(w.realBase, relative))
		}
	}
}

// askGit is called for each repository, since git does not look into a submodule.
func (w walker) askGit(folder string) {
	ignored, err := w.Tree.Ignored(folder)
	if err != nil {
		w.Notes = append(w.Notes, "the search includes the files that git ignores, because of an error: "+err.Error())
	}
	maps.Copy(w.ignored, ignored)
}

// projectFor uses the folder's listing, which saves an attempt to read a config in every folder.
func (w walker) projectFor(folder string, hasConfig bool) *Project {
	if w.owner != nil {
		return w.owner
	}
	if _, isKnown := w.byFolder[folder]; !isKnown && !hasConfig {
		w.byFolder[folder] = w.byFolder[filepath.Dir(folder)]
	}
	return w.ProjectOf(folder)
}

func (f *finder) addFound(s *Search, p *Project, path, realPath string) {
	s.Files, f.candidates = append(s.Files, realPath), append(f.candidates, candidate{path, realPath, p, s.reason})
}

// addListed adds what the configs list in a folder, even if its search skips it.
func (f *finder) addListed(s *Search) {
	if s.owner != nil {
		return
	}
	for _, p := range f.Projects {
		for _, entry := range p.Entries {
			if selects(s.base, s.pattern, entry.Path) {
				f.addFound(s, p, entry.Path, entry.RealPath)
			}
		}
		for _, folder := range p.Config.Apps {
			if selects(s.base, s.pattern, filepath.Join(folder, HostFile)) {
				s.Apps, p.Apps = append(s.Apps, folder), append(p.Apps, App{folder, true})
			}
		}
	}
}

// mayMatchBelow keeps a glob such as *.yaml from walking the whole tree.
func mayMatchBelow(pattern, relativeFolder string) bool {
	parts, depth := strings.Split(pattern, "/"), strings.Count(relativeFolder, "/")+1
	prefix := strings.Join(parts[:min(depth, len(parts))], "/")
	return pattern == "" || strings.Contains(prefix, "**") || strings.Contains(pattern, "{") ||
		files.Matches(prefix, relativeFolder)
}
