package workspace

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/mapper/azure"
)

// OwnApps returns the folders of the apps that [Workspace.Config] applies to.
func (w *Workspace) OwnApps() []string {
	var folders []string
	for _, app := range w.Projects[0].Result.Apps {
		folders = append(folders, w.PathOf(app.Folder))
	}
	return folders
}

// readApps reads each app once. An app that a config lists belongs to that config, wherever it is.
func (l *loader) readApps() map[*Project][]*azure.App {
	if l.Options.ListenersOnly {
		return nil
	}
	owners, required := map[string]*Project{}, map[string]bool{}
	var folders []string
	for _, p := range l.Projects {
		for _, app := range p.Apps {
			if owners[app.Folder] == nil {
				owners[app.Folder], folders = p, append(folders, app.Folder)
			}
			required[app.Folder] = required[app.Folder] || app.IsRequired
		}
	}
	readers := make([]appReader, len(folders))
	lint.InParallel(len(folders), func(i int) { readers[i] = l.readApp(folders[i]) })
	apps := map[*Project][]*azure.App{}
	for i, folder := range folders {
		owner := owners[folder]
		listsIt := func(p *Project) bool { return slices.Contains(p.Config.Apps, folder) }
		if i := slices.IndexFunc(l.Projects, listsIt); i >= 0 {
			owner = l.Projects[i]
		}
		for _, path := range slices.Sorted(maps.Keys(readers[i].unreadable)) {
			l.addProblem(l.Plan.NewProblem(path, readers[i].unreadable[path]))
		}
		switch r := readers[i]; {
		case r.crash != nil:
			l.Problems = append(l.Problems, r.crash)
		case r.app != nil:
			for _, p := range l.Projects { // in a wider search, each config may be the one that the command is about
				if p == owner || listsIt(p) && len(l.Plan.Folders) > 0 {
					apps[p] = append(apps[p], r.app)
				}
			}
		case required[folder] && l.Options.Head == nil:
			l.Problems = append(l.Problems, fmt.Errorf("%s is not a Functions app that uses MCP: "+
				"it needs a host.json, and an MCP setting, package or trigger", l.Plan.NameOf(folder)))
		}
	}
	return apps
}

// appReader lets package azure use the tree with reported names, and holds the outcome.
type appReader struct {
	*loader
	folder string
	app    *azure.App
	crash  *lint.Failure
	// unreadable has the refusals, and the errors at a git revision, by path.
	// They must not look like an app with fewer tools.
	unreadable map[string]error
}

func (l *loader) readApp(folder string) appReader {
	// The configs of MCP clients are looked for up to the top of the repository.
	var parents []string
	for _, above := range files.Upward(folder)[1:] {
		if files.Within(l.Plan.Root, above) {
			parents = append(parents, l.Plan.NameOf(above))
		}
	}
	r, name := appReader{loader: l, folder: folder, unreadable: map[string]error{}}, l.Plan.NameOf(folder)
	r.crash = lint.Guard(name, nil, func() { r.app = azure.Read(r, name, parents) })
	return r
}

func (r appReader) Read(name string) ([]byte, error) {
	path := r.PathOf(name)
	if barrier := r.barrierTo(path); barrier != nil {
		r.unreadable[path] = barrier.refusal(r.Plan.NameOf)
		return nil, r.unreadable[path]
	}
	content, err := r.Plan.Tree.Read(path)
	r.record(path, err)
	return content, err
}

// barrierTo keeps a link or an import from bringing secrets into a report. An app's own settings
// and build output are often hidden or ignored, so not all that stops a $ref applies.
func (r appReader) barrierTo(path string) *barrier {
	tree := r.Plan.Tree
	if _, err := tree.IsFolder(path); err != nil || azure.MayHoldSecrets(filepath.Base(path)) { // its text is never shown
		return nil
	}
	realPath, host := tree.Real(path), filepath.Join(r.folder, discovery.HostFile)
	switch {
	case realPath != files.Absolute(tree.Real(r.folder), files.Relative(r.folder, path)):
		b := r.reach.barrierTo(realPath, host)
		if b != nil {
			b.cause = "it is a link, and its target is not read: " + b.cause
		}
		return b
	case (r.Options.Tracked || r.Options.HasBase) && azure.IsSourceFile(filepath.Base(path)):
		return r.reach.gitBarrierTo(realPath, host)
	}
	return nil
}

func (r appReader) List(folder string) []string {
	path := r.PathOf(folder)
	entries, err := r.Plan.Tree.List(path)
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
	if r.Options.Head != nil && err != nil && !errors.Is(err, files.ErrTooLarge) {
		r.unreadable[path] = err
	}
}
