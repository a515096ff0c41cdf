package baseline

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/document"
)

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

// formerProjects has what a new config may have taken over from those that the search of the base doesn't read.
func (b *Base) formerProjects(gone []string) (projects []*discovery.Project) {
	for _, path := range b.unreadConfigs(gone) {
		content, _ := b.revision.Read(path) // what can't be read is not a config that we know of
		if text := document.NewSource(path, content).Text; !strings.Contains(text, "listeners") && !strings.Contains(text, "apps") {
			continue
		}
		was, err := config.Load(b.revision, b.head.Plan.Folder, path)
		is, _ := config.Load(b.head.Plan.Tree, b.head.Plan.Folder, path) // one that is gone lists nothing
		was.Listeners = slices.DeleteFunc(was.Listeners, func(old config.Listener) bool {
			return slices.ContainsFunc(is.Listeners, func(l config.Listener) bool { return l.Path == old.Path })
		})
		was.Apps = slices.DeleteFunc(was.Apps, func(old string) bool { return slices.Contains(is.Apps, old) })
		if project := discovery.NewProject(was, was.Folder(), nil); err == nil && (project.HasList || is.Path == "") {
			projects = append(projects, project)
		}
	}
	return projects
}

// unreadConfigs returns the files that may be such configs. Any that is gone may have been given to --config.
// With that flag, the configs under the usual names are not read either.
func (b *Base) unreadConfigs(gone []string) []string {
	if !b.head.Plan.OneConfig {
		return slices.DeleteFunc(slices.Clone(gone), func(path string) bool { return config.IsOwnFile(filepath.Base(path)) })
	}
	if !b.isNew(b.head.Config.Path) {
		return nil
	}
	paths := slices.Clone(gone)
	for _, path := range slices.Concat(gone, reportedPaths(b.head)) {
		if above, _ := config.Load(b.revision, filepath.Dir(path), ""); above.Path != "" && !slices.Contains(paths, above.Path) {
			paths = append(paths, above.Path)
		}
	}
	return paths
}
