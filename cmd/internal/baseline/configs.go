package baseline

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
)

// earlierProjects returns what each of today's configs was, by the folder that it had then.
func (b *Base) earlierProjects() map[string]*discovery.Project {
	b.successors, b.borrowed = map[*discovery.Project]*discovery.Project{}, map[*discovery.Project]bool{}
	projects, workingFolder := map[string]*discovery.Project{}, b.today.Plan.Folder
	for _, today := range b.today.Plan.Projects {
		if today.Config.Path == "" {
			continue
		}
		folder := b.formerPath(today.Config.Folder())
		settings, err := config.LoadIn(b.revision, folder, workingFolder)
		formerFile := b.formerPath(today.Config.Path)
		if wasRenamed := settings.Path == "" && filepath.Dir(formerFile) == folder; wasRenamed || b.today.Plan.OneConfig {
			settings, err = config.Load(b.revision, workingFolder, formerFile)
		}
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		old := discovery.NewProject(settings, folder, err)
		if settings.Path == "" || err != nil && len(settings.Listeners) == 0 {
			b.borrow(old, today, folder)
		}
		projects[folder], b.successors[old] = old, today
	}
	return projects
}

// borrow gives an old project today's config: the handlers and slugs were the same before a config named them.
// A mistake in the old config must not block the change that fixes it. [Base.includeToday] adds the listeners.
func (b *Base) borrow(old, today *discovery.Project, folder string) {
	settings := *today.Config
	settings.Path = filepath.Join(folder, filepath.Base(settings.Path))
	settings.Listeners, settings.Exclude, settings.Accepts = nil, nil, old.Config.Accepts
	old.Config, old.HasList, b.borrowed[old] = &settings, today.HasList, true
}

// includeParents adds the config above each new one to a request, since that one listed the folder's listeners then.
func (b *Base) includeParents(request *discovery.Request) {
	for _, folder := range slices.Sorted(maps.Keys(b.given)) {
		old := b.given[folder]
		if !b.borrowed[old] || request.OneConfig {
			continue
		}
		for _, above := range files.Upward(folder)[1:] {
			if parent := request.ProjectIn(above); parent != nil && !b.borrowed[parent] && files.Within(b.today.Plan.Root, above) {
				b.given[above], request.AlsoProjects = parent, append(request.AlsoProjects, above)
				old.Config.Accepts = slices.Concat(old.Config.Accepts, parent.Config.Accepts)
				break
			}
		}
	}
}

// mainProject returns the project of the config that applied to the folder that is searched.
func (b *Base) mainProject(request discovery.Request) *discovery.Project {
	if request.OneConfig {
		return b.given[b.formerPath(b.today.Config.Folder())]
	}
	for _, folder := range files.Upward(request.Scope) {
		if project := request.ProjectIn(folder); project != nil {
			return project
		}
	}
	return &discovery.Project{Config: &config.Config{}}
}

func (b *Base) checkConfigs(plan *discovery.Plan) {
	for _, old := range plan.Projects {
		if _, isUnreadable := errors.AsType[*discovery.Problem](old.ConfigErr); isUnreadable {
			b.problems = append(b.problems, old.ConfigErr)
		} else if old.ConfigErr != nil && !b.borrowed[old] {
			b.Notes = append(b.Notes,
				fmt.Sprintf("at %s, %s has mistakes, so only its valid parts are used", b.name, plan.NameOf(old.Config.Path)))
		}
	}
}

// skips leaves the drafts out of the search of the revision: what no config listed, and today's config excludes.
// One that is gone may have been a listener, so a new exclude can't hide its removal. Nor can a first config hide an edit.
func (b *Base) skips(project *discovery.Project, path string, isFolder bool) bool {
	switch {
	case b.revision.IsUntouchedOutsideCheckout(path):
		return true
	case !project.HasList && !b.borrowed[project] || !b.isExcludedToday(path):
		return false
	case isFolder:
		existsToday := func(name string) bool { return b.revision.ExistsToday(filepath.Join(path, name)) }
		return slices.ContainsFunc(config.FileNames, existsToday)
	}
	if !b.borrowed[project] {
		return b.revision.ExistsToday(path)
	}
	was, _ := b.revision.Read(path) // what can't be read is excused later
	is, err := b.today.Plan.Tree.Read(path)
	return err == nil && bytes.Equal(was, is)
}

// isExcludedToday reports whether the config that applies to an old path today excludes it.
func (b *Base) isExcludedToday(path string) bool {
	for _, folder := range files.Upward(path)[1:] {
		if today := b.successors[b.given[folder]]; today != nil {
			return today.Config.Excludes(filepath.Join(today.Config.Folder(), files.Relative(folder, path)))
		}
	}
	return b.today.Config.Excludes(path)
}
