package workspace

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

// OwnApps returns the folders of the apps that [Workspace.Config] applies to.
func (w *Workspace) OwnApps() []string {
	var folders []string
	for _, app := range w.projects[0].result.Apps {
		folders = append(folders, w.PathOf(app.Folder))
	}
	return folders
}

// readApps reads each app once. An app that a config lists belongs to that config, wherever it is.
func (l *loader) readApps() map[*project][]*azure.App {
	if l.options.ListenersOnly {
		return nil
	}
	owners, required := map[string]*project{}, map[string]bool{}
	var folders []string
	for _, p := range l.projects {
		for _, folder := range p.appFolders {
			if owners[folder.path] == nil {
				owners[folder.path], folders = p, append(folders, folder.path)
			}
			required[folder.path] = required[folder.path] || folder.required
		}
	}
	readers := make([]appReader, len(folders))
	lint.InParallel(len(folders), func(i int) { readers[i] = l.readApp(folders[i]) })
	apps := map[*project][]*azure.App{}
	for i, folder := range folders {
		owner := owners[folder]
		listsIt := func(p *project) bool { return slices.Contains(p.config.Apps, folder) }
		if i := slices.IndexFunc(l.projects, listsIt); i >= 0 {
			owner = l.projects[i]
		}
		for _, path := range slices.Sorted(maps.Keys(readers[i].unreadable)) {
			l.problem(path, l.nameOf(path), readers[i].unreadable[path])
		}
		switch r := readers[i]; {
		case r.crash != nil:
			l.Problems = append(l.Problems, r.crash)
		case r.app != nil:
			apps[owner] = append(apps[owner], r.app)
		case required[folder] && l.earlier == nil:
			l.Problems = append(l.Problems, fmt.Errorf("%s is not a Functions app that uses MCP: "+
				"it needs a host.json, and an MCP setting, package or trigger", l.nameOf(folder)))
		}
	}
	return apps
}

// addAppOf adds the app that a source file belongs to. A hook may name files that belong to none.
func (l *loader) addAppOf(source string) {
	for _, folder := range files.Upward(source)[1:] {
		if _, err := l.tree.IsFolder(filepath.Join(folder, hostFile)); err == nil {
			l.addApp(folder, false)
			return
		}
	}
}

func (l *loader) addApp(folder string, required bool) {
	p := l.projectOf(folder)
	p.appFolders = append(p.appFolders, appFolder{folder, required})
}

// appReader lets package azure use the tree with reported names, and holds the outcome.
type appReader struct {
	*loader
	app   *azure.App
	crash *lint.Failure
	// unreadable has the errors at a git revision, by path. They must not look like an app with fewer tools.
	unreadable map[string]error
}

func (l *loader) readApp(folder string) appReader {
	// The configs of MCP clients are looked for up to the top of the repository.
	var parents []string
	for _, above := range files.Upward(folder)[1:] {
		if files.Within(l.root, above) {
			parents = append(parents, l.nameOf(above))
		}
	}
	r, name := appReader{loader: l, unreadable: map[string]error{}}, l.nameOf(folder)
	r.crash = lint.Guard(name, nil, func() { r.app = azure.Read(r, name, parents) })
	return r
}

func (r appReader) Read(name string) ([]byte, error) {
	path := r.PathOf(filepath.FromSlash(name))
	content, err := r.tree.Read(path)
	r.record(path, err)
	return content, err
}

func (r appReader) List(folder string) []string {
	path := r.PathOf(filepath.FromSlash(folder))
	entries, err := r.tree.List(path)
	r.record(path, err)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
		if entry.IsFolder {
			names[i] += "/"
		}
	}
	return names
}

func (r appReader) record(path string, err error) {
	if r.earlier != nil && err != nil && !errors.Is(err, files.ErrTooLarge) {
		r.unreadable[path] = err
	}
}
