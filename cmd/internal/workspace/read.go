package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/mapper/azure"
	"xmcplint/rules"
)

// lint checks what was gathered, and keeps only the files that turn out to be listeners.
func (l *loader) lint() {
	options := l.options
	project := lint.Project{Apps: l.readApps(), Fixes: options.Fixes, Keep: options.Keep, MapOnly: options.MapOnly}
	project.Settings = l.settings()
	if options.Previous != nil {
		project.Previous = options.Previous.Result
	}
	for _, listener := range l.Listeners {
		project.Files = append(project.Files, lint.File{
			Name: listener.Name, Slug: listener.Slug, Version: listener.Version, Read: l.reader(listener),
			Optional: listener.Found, MayBeMissing: listener.Found || options.Earlier, Background: !listener.reported,
		})
	}
	l.Result = rules.Check(project)
	for _, failure := range l.Result.Failures {
		l.Problems = append(l.Problems, describe(failure))
	}
	gathered := l.Listeners
	l.Listeners, l.project = nil, lint.Project{Settings: project.Settings, Keep: project.Keep, MapOnly: project.MapOnly}
	for _, listener := range l.Result.Listeners {
		gathered[listener.Index].isListener = true
		l.Listeners = append(l.Listeners, gathered[listener.Index])
		l.project.Files = append(l.project.Files, project.Files[listener.Index])
	}
}

func describe(failure *lint.Failure) error {
	if _, crashed := errors.AsType[*lint.Crash](failure); crashed {
		return failure
	}
	return files.Describe(failure.File, failure.Err)
}

func (l *loader) reader(listener *Listener) func() ([]byte, error) {
	tree, stdin := l.tree, l.options.Stdin
	read := func() ([]byte, error) { return tree.Read(listener.Path) }
	if listener.Name == StdinName {
		read = sync.OnceValues(func() ([]byte, error) { return files.ReadAll(stdin) })
	}
	return func() ([]byte, error) {
		content, err := read()
		if errors.Is(err, files.ErrTooLarge) {
			err = lint.ErrTooLarge
		}
		return content, err
	}
}

func (l *loader) readApps() []*azure.App {
	var apps []*azure.App
	seen := map[string]bool{}
	for _, folder := range l.appFolders {
		if seen[folder.path] || l.options.ListenersOnly {
			continue
		}
		seen[folder.path] = true
		// Clients' configs are looked for up to the top of the project.
		var parents []string
		for _, above := range files.Upward(folder.path)[1:] {
			if files.Within(l.root, above) {
				parents = append(parents, files.Relative(l.options.Folder, above))
			}
		}
		name := files.Relative(l.options.Folder, folder.path)
		if app := azure.Read(appFiles{l}, name, parents); app != nil {
			apps = append(apps, app)
		} else if folder.named && !l.options.Earlier {
			l.Problems = append(l.Problems, fmt.Errorf("%s is not a Functions app that uses MCP: it needs a host.json, and an MCP setting, package or trigger", name))
		}
	}
	return apps
}

// appFiles gives package azure the tree by reported names.
type appFiles struct{ *loader }

func (f appFiles) Read(name string) ([]byte, error) {
	return f.tree.Read(f.PathOf(filepath.FromSlash(name)))
}

func (f appFiles) List(folder string) []string {
	entries, _ := f.tree.List(f.PathOf(filepath.FromSlash(folder)))
	names := make([]string, len(entries))
	for i, entry := range entries {
		if names[i] = entry.Name; entry.IsFolder {
			names[i] += "/"
		}
	}
	return names
}
