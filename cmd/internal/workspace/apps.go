package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/files"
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
	apps := map[*project][]*azure.App{}
	for _, folder := range folders {
		owner := owners[folder]
		listsIt := func(p *project) bool { return slices.Contains(p.config.Apps, folder) }
		if i := slices.IndexFunc(l.projects, listsIt); i >= 0 {
			owner = l.projects[i]
		}
		if app := l.readApp(folder); app != nil {
			apps[owner] = append(apps[owner], app)
		} else if required[folder] && l.earlier == nil {
			l.Problems = append(l.Problems, fmt.Errorf("%s is not a Functions app that uses MCP: "+
				"it needs a host.json, and an MCP setting, package or trigger", l.nameOf(folder)))
		}
	}
	return apps
}

func (l *loader) readApp(folder string) *azure.App {
	// The configs of MCP clients are looked for up to the top of the repository.
	var parents []string
	for _, above := range files.Upward(folder)[1:] {
		if files.Within(l.root, above) {
			parents = append(parents, l.nameOf(above))
		}
	}
	return azure.Read(appFiles{l}, l.nameOf(folder), parents)
}

// appFiles lets package azure use the tree with reported names.
type appFiles struct{ *loader }

func (f appFiles) Read(name string) ([]byte, error) {
	path := f.PathOf(filepath.FromSlash(name))
	content, err := f.tree.Read(path)
	f.checkReadable(path, err)
	return content, err
}

func (f appFiles) List(folder string) []string {
	path := f.PathOf(filepath.FromSlash(folder))
	entries, err := f.tree.List(path)
	f.checkReadable(path, err)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
		if entry.IsFolder {
			names[i] += "/"
		}
	}
	return names
}

// checkReadable keeps a file that git can't supply from looking like an app with fewer tools.
func (f appFiles) checkReadable(path string, err error) {
	if f.earlier != nil && err != nil && !errors.Is(err, files.ErrTooLarge) {
		f.problem(path, f.nameOf(path), err)
	}
}
