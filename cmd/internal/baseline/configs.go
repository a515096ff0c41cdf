package baseline

import (
	"errors"
	"io/fs"
	"maps"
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

// formerProjects has what the head's config may have taken over from those that the search of the base doesn't read.
func (b *Base) formerProjects(gone []string) (projects []*discovery.Project) {
	// A --config that the base has too may only have gained some listeners.
	takesAll := !b.head.Plan.OneConfig || b.isNew(b.head.Config.Path)
	for _, path := range b.unreadConfigs(gone, takesAll) {
		content, _ := b.revision.Read(path) // what can't be read is not a config that we know of
		if text := document.NewSource(path, content).Text; !strings.Contains(text, "listeners") && !strings.Contains(text, "apps") ||
			b.hasMovedAlong(path, gone) {
			continue
		}
		was, err := config.Load(b.revision, b.head.Plan.Folder, path)
		is, _ := config.Load(b.head.Plan.Tree, b.head.Plan.Folder, path) // one that is gone lists nothing
		was.Listeners = slices.DeleteFunc(was.Listeners, func(old config.Listener) bool {
			isSame := func(l config.Listener) bool { return l.Path == old.Path }
			isTaken := slices.ContainsFunc(b.head.Config.Listeners, isSame) ||
				slices.Contains(gone, old.Path) && !b.head.Config.Excludes(old.Path)
			return slices.ContainsFunc(is.Listeners, isSame) || !takesAll && !isTaken
		})
		was.Apps = slices.DeleteFunc(was.Apps, func(old string) bool { return !takesAll || slices.Contains(is.Apps, old) })
		if project := discovery.NewProject(was, was.Folder(), nil); err == nil && (project.HasList || takesAll && is.Path == "") {
			projects = append(projects, project)
		}
	}
	return projects
}

// hasMovedAlong holds for another config that has moved in the same way as the head's.
func (b *Base) hasMovedAlong(path string, gone []string) bool {
	own := b.head.Config.Path
	for from, to := filepath.Dir(path), filepath.Dir(own); from != filepath.Dir(from); from, to = filepath.Dir(from), filepath.Dir(to) {
		ownBefore, now := filepath.Join(from, files.Relative(to, own)), filepath.Join(to, files.Relative(from, path))
		if ownBefore != path && slices.Contains(gone, ownBefore) && b.isNew(now) && !isMissing(b.head.Plan.Tree, now) {
			return true
		}
	}
	return false
}

// unreadConfigs returns the files that may be such configs. Any that is gone may have been given to --config.
// With that flag, the configs under the usual names are not read either.
func (b *Base) unreadConfigs(gone []string, underAnyName bool) (paths []string) {
	if underAnyName {
		paths = slices.DeleteFunc(slices.Clone(gone), func(path string) bool { return config.IsOwnFile(filepath.Base(path)) })
	}
	if !b.head.Plan.OneConfig {
		return paths
	}
	usual := map[string]bool{}
	for _, path := range slices.Concat(gone, reportedPaths(b.head)) {
		for _, folder := range files.Upward(filepath.Dir(path)) {
			for _, name := range config.FileNames {
				usual[filepath.Join(folder, name)] = true
			}
		}
	}
	delete(usual, b.head.Config.Path)
	return append(paths, slices.Sorted(maps.Keys(usual))...)
}
