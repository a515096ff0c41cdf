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
	"xmcplint/lint"
)

// load searches the revision where the command searches the working tree.
func (b *Base) load(head *workspace.Workspace) {
	b.head = head
	request := head.Plan.Request
	request.Tree, request.Targets = b.revision, slices.Clone(request.Targets)
	for i, target := range request.Targets {
		if target.Pattern == "" {
			request.Targets[i].IsFolder, request.Targets[i].Err = b.revision.IsFolder(target.Path)
		}
	}
	gone := b.goneFiles()
	request.OtherProjects = b.renamedConfigs(gone)
	plan := discovery.Find(b.mainProject(request), request)
	plan.Root = head.Plan.Root
	b.addHeadFiles(plan)
	b.addGoneFiles(plan, gone)

	options := head.Options
	options.Previous, options.Fixes, options.MayBeEmpty, options.Head = head, nil, true, head
	b.base = workspace.Lint(plan, options)
	for _, p := range plan.Projects {
		if _, isUnreadable := errors.AsType[*discovery.Problem](p.ConfigErr); isUnreadable {
			b.problems = append(b.problems, p.ConfigErr)
		} else if p.ConfigErr != nil && p.HasList {
			b.Notes = append(b.Notes,
				fmt.Sprintf("at %s, %s has mistakes, so only its valid parts are used", b.name, plan.NameOf(p.Config.Path)))
		}
	}
	b.checkHistory()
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

// goneFiles returns the base's files that a listener, an app or a config of the head may have been.
func (b *Base) goneFiles() []string {
	isNew := func(path string) bool { return path != "" && isMissing(b.revision, path) }
	hasNewApp := slices.ContainsFunc(b.head.Result.Apps, func(app *lint.App) bool { return isNew(b.head.PathOf(app.Folder)) })
	hasNewListener := slices.ContainsFunc(b.head.Listeners, func(l *workspace.Listener) bool { return isNew(l.Path) })
	hasNewConfig := slices.ContainsFunc(b.head.Projects, func(p *workspace.Project) bool { return isNew(p.Config.Path) })
	if !hasNewApp && !hasNewListener && !hasNewConfig {
		return nil
	}
	return b.revision.GoneFiles()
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

// addGoneFiles adds those that are outside the command's paths, since they may have moved into them.
func (b *Base) addGoneFiles(plan *discovery.Plan, gone []string) {
	// A new --config can't say which of them were its listeners, so it can't hide the removal of one.
	hasNewConfig := plan.OneConfig && len(plan.Targets)+len(plan.OtherProjects) == 0 && isMissing(b.revision, b.head.Config.Path)
	for _, path := range gone {
		folder := filepath.Dir(path)
		if isSearched(plan, path) || config.IsOwnFile(filepath.Base(path)) || plan.ProjectOf(folder).Config.Excludes(path) {
			continue
		}
		if filepath.Base(path) == discovery.HostFile {
			b.outside[folder] = !slices.Contains(plan.ProjectOf(folder).Apps, discovery.App{Folder: folder, IsRequired: true})
			plan.AddApp(discovery.App{Folder: folder})
		} else if len(plan.EntriesAt(path)) == 0 {
			plan.Add(plan.ProjectOf(folder), config.Listener{Path: path}, discovery.InScope).IsReported = hasNewConfig
			b.outside[path] = !hasNewConfig
		}
	}
}

func isSearched(plan *discovery.Plan, path string) bool {
	return plan.Covers(path) && (len(plan.Targets) > 0 || files.Within(plan.Scope, path))
}
