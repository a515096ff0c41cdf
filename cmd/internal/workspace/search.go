package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
)

// hostFile marks the folder of a Functions app.
const hostFile = "host.json"

// A build copies an app's host.json into these.
var buildFolders = []string{"bin", "obj", "target", "build", "publish"}

// search finds the listeners and apps in a folder.
type search struct {
	// name is used in the error if nothing is found.
	name          string
	base, pattern string
	origin        origin
	mayBeEmpty    bool
	// flat leaves out the folders in base.
	flat bool
	// owner, if set, gets what is found, in place of the project of the folder.
	owner *project

	*loader
	realBase string
	ignored  map[string]bool
	// realPaths and apps are what was found.
	realPaths, apps []string
}

func (l *loader) search(s *search) {
	s.loader, s.realBase, s.ignored = l, l.tree.Real(s.base), map[string]bool{}
	l.searches = append(l.searches, s)
	if isFolder, _ := l.tree.IsFolder(s.base); isFolder {
		l.projectOf(s.base)
		s.walk(s.base)
	}
}

// searchBeside looks for more listeners in a folder where a project has some, unless another config applies there.
func (l *loader) searchBeside(p *project, folder string) {
	if files.Within(l.root, folder) && (l.options.OneConfig || l.nearestProject(folder) == nil) {
		l.search(&search{base: folder, origin: inScope, mayBeEmpty: true, flat: true, owner: p})
	}
}

func (s *search) walk(folder string) {
	entries, err := s.tree.List(folder)
	if err != nil {
		s.problem(folder, s.nameOf(folder), err)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e files.Entry) bool { return e.Name == name })
	}
	if folder == s.base || has(".git") {
		s.askGit(folder)
	}
	hasConfig := slices.ContainsFunc(config.FileNames, func(name string) bool {
		return has(name) && !s.ignored[filepath.Join(folder, name)]
	})
	p, isApp := s.projectFor(folder, hasConfig), has(hostFile)
	// A folder that the user names is searched, even if the config excludes it.
	appliesExcludes := !p.config.Excludes(s.base)
	for _, entry := range entries {
		if entry.IsFolder && slices.Contains(files.NeverSearched, entry.Name) ||
			!entry.IsFolder && !files.IsYAMLOrJSON(entry.Name) {
			continue
		}
		path := filepath.Join(folder, entry.Name)
		relative := files.Relative(s.base, path)
		switch {
		case s.ignored[path] || appliesExcludes && p.config.Excludes(path) && !p.mayHaveLost(path, entry):
		case entry.IsFolder:
			if !s.flat && mayMatchBelow(s.pattern, relative) && (!isApp || !slices.Contains(buildFolders, entry.Name)) {
				s.walk(path)
			}
		case s.pattern != "" && !files.Matches(s.pattern, relative) || config.IsOwnFile(entry.Name):
		case entry.Name == hostFile:
			s.apps, p.appFolders = append(s.apps, folder), append(p.appFolders, appFolder{path: folder})
		case entry.IsLink:
			s.add(p, path, s.tree.Real(path))
		default:
			s.add(p, path, filepath.Join(s.realBase, relative))
		}
	}
}

// askGit is called for each repository, since git does not look into a submodule.
func (s *search) askGit(folder string) {
	ignored, err := s.tree.Ignored(folder)
	if err != nil {
		s.Notes = append(s.Notes, "the search includes the files that git ignores, because of an error: "+err.Error())
	}
	maps.Copy(s.ignored, ignored)
}

// projectFor uses the folder's listing, which saves an attempt to read a config in every folder.
func (s *search) projectFor(folder string, hasConfig bool) *project {
	if s.owner != nil {
		return s.owner
	}
	hasConfigToday := s.earlier != nil && s.earlier.configFolders[folder] != nil
	if _, isKnown := s.byFolder[folder]; !isKnown && !hasConfig && !hasConfigToday {
		s.byFolder[folder] = s.byFolder[filepath.Dir(folder)]
	}
	return s.projectOf(folder)
}

func (s *search) add(p *project, path, realPath string) {
	s.realPaths, s.candidates = append(s.realPaths, realPath), append(s.candidates, &candidate{path, realPath, p, s.origin})
}

// addListed adds what the configs list in the folder, even if the search skips it.
func (s *search) addListed() {
	if s.owner != nil {
		return
	}
	for _, p := range s.projects {
		for _, listener := range p.listeners {
			if selects(s.base, s.pattern, listener.Path) {
				s.add(p, listener.Path, listener.RealPath)
			}
		}
		for _, folder := range p.config.Apps {
			if selects(s.base, s.pattern, filepath.Join(folder, hostFile)) {
				s.apps, p.appFolders = append(s.apps, folder), append(p.appFolders, appFolder{folder, true})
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
