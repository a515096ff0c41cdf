package baseline

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
)

// loadBase searches the revision where the command searches the working tree, and pairs the listeners of the two.
func (b *Base) loadBase() {
	head := b.head
	options := head.Options
	options.Previous, options.Fixes, options.MayBeEmpty, options.Head = head, nil, true, head
	b.base = workspace.Lint(b.plan(), options)
	for _, p := range b.base.Projects {
		if _, isUnreadable := errors.AsType[*discovery.Problem](p.ConfigErr); isUnreadable {
			b.problems = append(b.problems, p.ConfigErr)
		} else if p.ConfigErr != nil && p.HasList {
			b.Notes = append(b.Notes,
				fmt.Sprintf("at %s, %s has mistakes, so only its valid parts are used", b.name, head.Plan.NameOf(p.Config.Path)))
		}
	}
	b.checkHistory()
	b.match()
	b.pair()
}

// reload loads each side whose plan has changed, and reports whether there was one.
func (b *Base) reload() bool {
	base, head := b.base, b.head
	b.base, b.head = base.Again(), head.Again()
	if b.head != head {
		b.problems = append(b.problems, b.head.Problems...)
	} else if b.base == base {
		return false
	}
	b.match()
	return true
}

func (b *Base) plan() *discovery.Plan {
	request := b.head.Plan.Request
	request.Tree, request.Targets = b.revision, slices.Clone(request.Targets)
	for i, target := range request.Targets {
		if target.Pattern == "" {
			request.Targets[i].IsFolder, request.Targets[i].Err = b.revision.IsFolder(target.Path)
		}
	}
	if len(request.Targets) == 0 && !request.OneConfig && !files.Within(request.Folder, request.Scope) {
		own, _ := config.Load(b.revision, request.Folder, "") // its search reports the error
		if own.Path != "" && b.isGone(own.Path) {             // the config above may exclude the working folder
			request.Folders = append(slices.Clone(request.Folders), own.Folder())
		}
	}
	var gone []string
	if b.hasNewConfig() { // it may have had any name
		gone = b.goneFiles()
	}
	plan := find(request, b.givenConfig, gone)
	plan.Root = b.head.Plan.Root
	b.addHeadFiles(plan)
	return plan
}

func (b *Base) isNew(path string) bool { return path != "" && isMissing(b.revision, path) }

func (b *Base) hasNewConfig() bool {
	return slices.ContainsFunc(b.head.Projects, func(p *workspace.Project) bool { return b.isNew(p.Config.Path) })
}

func (b *Base) isGone(path string) bool { return isMissing(b.head.Plan.Tree, path) }

func (b *Base) findGoneFiles() []string {
	return b.revision.Files(b.head.Plan.Root, func(path string) bool { return files.IsYAMLOrJSON(path) && b.isGone(path) })
}

// newFiles returns the head's YAML and JSON files that the base doesn't have, without the usual configs.
func (b *Base) newFiles() (paths []string) {
	for _, entry := range b.head.EveryFile().Projects[0].Entries {
		if b.isNew(entry.Path) {
			paths = append(paths, entry.Path)
		}
	}
	return paths
}

// addHeadFiles has the base read each file that is a listener or an app in the head, unless it was excluded.
// It must not pass for something else there, as it would if it was encrypted.
func (b *Base) addHeadFiles(plan *discovery.Plan) {
	for _, app := range b.head.Result.Apps {
		plan.AddApp(discovery.App{Folder: b.head.PathOf(app.Folder)})
	}
	for _, current := range b.head.Listeners {
		project := plan.ProjectOf(filepath.Dir(current.Path)) // this may load a config that lists it
		if len(plan.EntriesAt(current.Path)) == 0 && (!project.Config.Excludes(current.Path) || current.Reason == discovery.Named) {
			plan.Add(project, config.Listener{Path: current.Path}, discovery.InPaths).IsUnlisted = current.IsUnlisted
		}
		for _, old := range plan.EntriesAt(current.Path) {
			old.IsReported, old.IsKnownListener = old.IsReported || current.IsReported, true
		}
	}
}

// reportedPaths has the listeners with their parts, also the listed ones that are missing, and each app's host.json.
func reportedPaths(w *workspace.Workspace) (paths []string) {
	for _, listener := range w.Listeners {
		if listener.IsReported {
			paths = append(paths, w.PathsOf(listener)...)
		}
	}
	for _, p := range w.Projects {
		for _, entry := range p.Entries {
			if entry.IsReported && entry.Reason == discovery.Listed {
				paths = append(paths, entry.Path)
			}
		}
	}
	for _, app := range w.Result.Apps {
		paths = append(paths, filepath.Join(w.PathOf(app.Folder), discovery.HostFile))
	}
	return paths
}

func isMissing(tree files.Tree, path string) bool {
	_, err := tree.IsFolder(path)
	return errors.Is(err, fs.ErrNotExist)
}
