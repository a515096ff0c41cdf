package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

// candidate is a file to report on. It becomes a listener only after all configs are known, since any may list it.
type candidate struct {
	path, realPath string
	project        *project
	origin         origin
}

// origin is the reason why a file is a candidate.
type origin uint8

const (
	// named on the command line.
	named origin = iota
	// inPaths means in a folder or glob on the command line, or in [Options.Also].
	inPaths
	// inScope means found by the search that a command without paths does.
	inScope
)

// gather decides which files to read. The scope is the folder to search if there are no paths.
func (l *loader) gather(scope string) {
	for _, a := range l.arguments {
		l.gatherArgument(a)
	}
	if len(l.arguments) == 0 {
		l.gatherScope(scope)
	}
	for _, path := range l.options.Also {
		l.addCandidate(path, inPaths)
	}
	for _, s := range l.searches {
		s.addListed()
	}
}

func (l *loader) addCandidate(path string, why origin) {
	l.candidates = append(l.candidates, &candidate{path, l.tree.Real(path), l.projectOf(filepath.Dir(path)), why})
}

// gatherScope reports on everything in a folder, and on all that the configs in it list.
func (l *loader) gatherScope(scope string) {
	l.search(&search{name: "this folder", base: scope, origin: inScope, mayBeEmpty: l.projects[0].hasList})
	for _, p := range slices.Clone(l.projects) {
		p.whole = p.config.Path != "" && files.Within(scope, p.config.Folder())
		if !p.whole {
			continue
		}
		for _, folder := range p.config.Apps {
			p.appFolders = append(p.appFolders, appFolder{folder, true})
		}
		// A config in a folder of its own, such as ci, is also about the folders that its listeners are in.
		searched := map[string]bool{}
		for _, listener := range p.listeners {
			listener.reported = true
			if folder := filepath.Dir(listener.Path); !searched[folder] && !files.Within(p.config.Folder(), folder) {
				searched[folder] = true
				l.searchBeside(p, folder)
			}
		}
	}
}

func (l *loader) gatherArgument(a argument) {
	name := filepath.Base(a.path)
	switch {
	case a.text == "-":
		l.candidates = append(l.candidates, &candidate{StdinName, StdinName, l.projects[0], named})
	case a.err != nil:
		l.problem(a.path, a.text, a.err)
	case a.isFolder || a.pattern != "":
		l.search(&search{name: a.text, base: a.path, pattern: a.pattern, origin: inPaths})
	case azure.IsProjectFile(name):
		l.addApp(filepath.Dir(a.path), true)
	case azure.IsSourceFile(name):
		l.addAppOf(a.path)
	case azure.IsClientFile(name): // it is checked with the apps that it connects to
		folder := filepath.Dir(a.path)
		if strings.HasPrefix(filepath.Base(folder), ".") {
			folder = filepath.Dir(folder)
		}
		l.search(&search{name: "the folder of " + a.text, base: folder, pattern: "**/" + hostFile, origin: inPaths})
	default:
		l.addCandidate(a.path, named)
	}
}

// problem records that a file or folder can't be read.
func (l *loader) problem(path, name string, err error) {
	if l.earlier == nil || !errors.Is(err, fs.ErrNotExist) && !l.earlier.excludedToday(path) {
		l.Problems = append(l.Problems, files.Describe(name, err))
	}
}

// adoptCandidates makes each candidate a listener of its project, unless a config lists it.
func (l *loader) adoptCandidates() {
	slices.SortStableFunc(l.candidates, func(a, b *candidate) int {
		return strings.Compare(filepath.ToSlash(a.path), filepath.ToSlash(b.path))
	})
	// A file is called by its own name rather than by that of a link to it.
	for _, isLink := range []bool{false, true} {
		for _, c := range l.candidates {
			if (c.path != c.realPath) == isLink {
				l.adopt(c)
			}
		}
	}
}

func (l *loader) adopt(c *candidate) {
	if l.byPath[c.realPath] == nil {
		listener := l.addListener(c.project, config.Listener{Path: c.path}, c.realPath)
		listener.Found, listener.needsAnnotations = true, c.project.hasList
		listener.unlisted = c.project.hasList && !c.project.config.Excludes(c.path) &&
			(c.origin == inScope || files.Within(c.project.config.Folder(), c.path))
		if c.path == StdinName {
			listener.Name = StdinName
		}
	}
	for _, listener := range l.byPath[c.realPath] {
		listener.reported = true
		listener.needsAnnotations = listener.needsAnnotations && c.origin == inScope
		if c.origin == named {
			listener.Found, listener.unlisted = false, false
		}
	}
}

func (l *loader) chooseSlug(listener *Listener) {
	if listener.reported {
		listener.Slug, listener.Version = cmp.Or(l.options.Slug, listener.Slug), cmp.Or(l.options.Version, listener.Version)
	}
	listener.SlugGuessed = listener.SlugGuessed || listener.Slug == ""
	listener.Slug, listener.Version = lint.GuessSlug(listener.Path, listener.Slug, listener.Version)
}

func (l *loader) reportEmptySearches() {
	isListener := func(listener *Listener) bool { return listener.isListener || listener.isRemoved }
	hasListener := func(path string) bool { return slices.ContainsFunc(l.byPath[path], isListener) }
	isApp := func(folder string) bool {
		return slices.ContainsFunc(l.Result.Apps, func(app *lint.App) bool { return l.PathOf(app.Folder) == folder })
	}
	for _, s := range l.searches {
		found := slices.ContainsFunc(s.realPaths, hasListener) || slices.ContainsFunc(s.apps, isApp)
		if !found && !s.mayBeEmpty && !l.options.MayBeEmpty {
			l.Problems = append(l.Problems, fmt.Errorf("%w in %s", ErrNothingFound, s.name))
		}
	}
}
