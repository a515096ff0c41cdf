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

// loader is a workspace in the making.
type loader struct {
	*Workspace
	tree files.Tree
	// byPath holds the listeners by their real paths. The config may list a file more than once.
	byPath     map[string][]*Listener
	appFolders []appFolder
	searches   []search
}

type appFolder struct {
	path  string
	named bool
}

// search is a folder or glob on the command line, and what it may have turned up.
type search struct {
	argument  string
	listeners []*Listener
	apps      []string
}

// gather decides which files to read, and in what order their names are settled.
func (l *loader) gather() {
	l.byPath = map[string][]*Listener{}
	for _, entry := range l.Config.Listeners {
		l.add(entry, files.Real(entry.Path)).reported = len(l.options.Paths) == 0
	}
	configured := len(l.Listeners)
	switch {
	case len(l.options.Paths) > 0:
		for _, argument := range l.options.Paths {
			l.gatherArgument(argument)
		}
	case configured+len(l.Config.Apps) > 0:
		for _, folder := range l.Config.Apps {
			l.appFolders = append(l.appFolders, appFolder{folder, true})
		}
	default:
		l.search("this folder", l.options.Folder, "")
	}
	for _, path := range l.options.Also {
		l.include(path, files.Real(path), true)
	}
	slices.SortStableFunc(l.Listeners[configured:], func(a, b *Listener) int { return strings.Compare(a.Name, b.Name) })
	for _, listener := range l.Listeners {
		l.settleSlug(listener)
	}
}

func (l *loader) settleSlug(listener *Listener) {
	if listener.reported {
		listener.Slug, listener.Version = cmp.Or(l.options.Slug, listener.Slug), cmp.Or(l.options.Version, listener.Version)
	}
	listener.SlugGuessed = listener.Slug == ""
	listener.Slug, listener.Version = lint.GuessSlug(listener.Path, listener.Slug, listener.Version)
}

func (l *loader) add(entry config.Listener, realPath string) *Listener {
	listener := &Listener{Listener: entry, RealPath: realPath, Name: files.Relative(l.options.Folder, entry.Path)}
	l.Listeners, l.byPath[realPath] = append(l.Listeners, listener), append(l.byPath[realPath], listener)
	return listener
}

// include has a file reported on, as the config's listener if it is one.
func (l *loader) include(path, realPath string, found bool) []*Listener {
	if l.byPath[realPath] == nil {
		l.add(config.Listener{Path: path}, realPath).Found = true
	}
	for _, listener := range l.byPath[realPath] {
		listener.reported, listener.Found = true, listener.Found && found
	}
	return l.byPath[realPath]
}

func (l *loader) gatherArgument(argument string) {
	if argument == "-" {
		l.include(StdinName, StdinName, false)[0].Name = StdinName
		return
	}
	path := files.Absolute(l.options.Folder, argument)
	isFolder, err := l.tree.IsFolder(path)
	if err != nil && strings.Contains(argument, `\`) && filepath.Separator != '\\' {
		l.gatherArgument(strings.ReplaceAll(argument, `\`, "/"))
		return
	}
	switch {
	case err != nil && strings.ContainsAny(argument, "*?[{"):
		l.searchGlob(argument)
	case err != nil:
		l.problem(argument, err)
	case isFolder:
		l.search(argument, path, "")
	case azure.IsProjectFile(filepath.Base(path)):
		l.appFolders = append(l.appFolders, appFolder{filepath.Dir(path), true})
	case azure.IsClientFile(filepath.Base(path)): // it is checked with the apps that it serves
		folder := filepath.Dir(path)
		if strings.HasPrefix(filepath.Base(folder), ".") {
			folder = filepath.Dir(folder)
		}
		l.search("the folder of "+argument, folder, "**/host.json")
	default:
		l.include(path, files.Real(path), false)
	}
}

func (l *loader) problem(name string, err error) {
	if !l.options.Earlier || !errors.Is(err, fs.ErrNotExist) {
		l.Problems = append(l.Problems, files.Describe(name, err))
	}
}

func (l *loader) reportEmptySearches() {
	for _, s := range l.searches {
		found := slices.ContainsFunc(s.listeners, func(listener *Listener) bool { return listener.isListener }) ||
			slices.ContainsFunc(l.Result.Apps, func(app *lint.App) bool { return slices.Contains(s.apps, l.PathOf(app.Folder)) })
		if !found && !l.options.Earlier {
			l.Problems = append(l.Problems, fmt.Errorf("%w in %s", ErrNothingFound, s.argument))
		}
	}
}

// Covers reports whether the paths on the command line take in a file, which need not exist.
func (w *Workspace) Covers(path string) bool {
	return len(w.options.Paths) == 0 || slices.ContainsFunc(w.options.Paths, func(argument string) bool {
		argument = strings.ReplaceAll(argument, `\`, "/")
		base, pattern := splitGlob(w.options.Folder, argument)
		return files.Within(files.Absolute(w.options.Folder, argument), path) || matchesGlob(pattern, files.Relative(base, path))
	})
}
