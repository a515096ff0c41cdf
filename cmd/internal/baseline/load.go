package baseline

import (
	"bytes"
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

// load searches the revision where the command searches the working tree, and pairs the listeners of the two.
func (b *Base) load(head *workspace.Workspace) {
	b.head = head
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

func (b *Base) plan() *discovery.Plan {
	request := b.head.Plan.Request
	request.Tree, request.Targets = b.revision, slices.Clone(request.Targets)
	for i, target := range request.Targets {
		if target.Pattern == "" {
			request.Targets[i].IsFolder, request.Targets[i].Err = b.revision.IsFolder(target.Path)
		}
	}
	// If the head has anything new, it may have come from anywhere in the repository.
	var gone []string
	isNew := func(path string) bool { return path != "" && isMissing(b.revision, path) }
	if slices.ContainsFunc(slices.Concat(b.head.Inputs(), reportedPaths(b.head)), isNew) {
		gone = b.revision.GoneFiles()
	}
	request.OtherProjects = b.renamedConfigs(gone)
	plan := discovery.Find(b.mainProject(request), request)
	plan.Root = b.head.Plan.Root
	b.addGoneFiles(plan, gone)
	b.addHeadFiles(plan)
	return plan
}

// mainProject returns the base's config for the folder that is searched.
func (b *Base) mainProject(request discovery.Request) *discovery.Project {
	if request.OneConfig {
		settings, err := config.Load(b.revision, request.Folder, b.head.Config.Path)
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		return discovery.NewProject(settings, b.head.Config.Folder(), err)
	}
	for _, folder := range files.Upward(request.Scope) {
		if project := request.ProjectIn(folder); project != nil {
			return project
		}
	}
	return &discovery.Project{Config: &config.Config{}}
}

// renamedConfigs returns the configs that no search finds: those that were given to --config, under any name.
func (b *Base) renamedConfigs(gone []string) (projects []*discovery.Project) {
	for _, path := range gone {
		content, _ := b.revision.Read(path) // what can't be read is not a config that we know of
		if bytes.Contains(content, []byte("listeners")) && (b.head.Plan.OneConfig || !config.IsOwnFile(filepath.Base(path))) {
			if settings, err := config.Load(b.revision, b.head.Plan.Folder, path); err == nil {
				projects = append(projects, discovery.NewProject(settings, settings.Folder(), nil))
			}
		}
	}
	return projects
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

// addGoneFiles adds those that are outside the command's paths, with their configs.
func (b *Base) addGoneFiles(plan *discovery.Plan, gone []string) {
	// A new --config can't say which of them were its listeners, so it can't hide the removal of one.
	hasNewConfig := plan.OneConfig && len(plan.Targets)+len(plan.OtherProjects) == 0 && isMissing(b.revision, b.head.Config.Path)
	for _, path := range gone {
		folder := filepath.Dir(path)
		switch project := plan.ProjectOf(folder); {
		case isSearched(plan, path) || config.IsOwnFile(filepath.Base(path)) || project.Config.Excludes(path):
		case filepath.Base(path) == discovery.HostFile:
			b.outside[folder] = !slices.Contains(project.Apps, discovery.App{Folder: folder, IsRequired: true})
			plan.AddApp(discovery.App{Folder: folder})
		case len(plan.EntriesAt(path)) == 0:
			plan.Add(project, config.Listener{Path: path}, discovery.InScope).IsReported = hasNewConfig
			b.outside[path] = !hasNewConfig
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
