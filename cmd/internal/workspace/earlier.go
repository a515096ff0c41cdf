package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/git"
)

// earlier connects the workspace at a git revision with today's.
type earlier struct {
	revision *git.Revision
	today    *Workspace
	// configFolders has today's projects by the folder that their config had in the revision.
	configFolders map[string]*project
}

// At loads the same listeners and apps as they were at a git revision, with the configs of that time.
// Today's clients, severities and gateway profile apply, so that a change to those does not fail on old findings.
func (w *Workspace) At(revision *git.Revision) *Workspace {
	l := newLoader(revision, w.options)
	l.earlier = &earlier{revision, w, map[string]*project{}}
	l.options.Previous, l.options.Fixes = w, nil
	l.options.Folder = l.formerPath(w.options.Folder)
	for _, p := range w.projects {
		if p.config.Path != "" {
			l.earlier.configFolders[l.formerPath(p.config.Folder())] = p
		}
	}
	scope := l.formerPath(w.scope())
	l.startEarlier(scope)
	for _, a := range w.arguments {
		a.path = l.formerPath(a.path)
		if a.pattern == "" {
			a.isFolder, a.err = revision.IsFolder(a.path)
		}
		l.arguments = append(l.arguments, a)
	}
	l.gather(scope)
	l.finish()
	l.checkHistory()
	return l.Workspace
}

func (l *loader) formerPath(path string) string {
	former, err := l.earlier.revision.FormerPath(path)
	if err != nil {
		l.Problems = append(l.Problems, files.Describe(l.earlier.today.nameOf(path), err))
	}
	return cmp.Or(former, path)
}

// startEarlier finds the config that applied to the folder that today's command works on.
func (l *loader) startEarlier(scope string) {
	today := l.earlier.today
	var main *project
	if l.options.OneConfig {
		settings, err := config.Load(l.tree, l.options.Folder, l.formerPath(today.Config.Path))
		main = l.earlierProject(settings, err, today.projects[0])
	} else {
		main = l.nearestProject(scope)
	}
	if main == nil {
		main = l.addProject(&config.Config{})
	}
	l.Config, l.root = main.config, today.root
}

// bundleAsToday bundles the old listeners that have parts, if they are bundled today. Otherwise their tools
// would count as dropped, and any change to them would pass. It reports whether there are such listeners.
func (l *loader) bundleAsToday() (changed bool) {
	for _, p := range l.projects {
		for _, old := range p.listeners {
			if old.today != nil && old.today.Bundle && !old.Bundle && len(old.Parts) > 0 {
				old.Bundle, old.read, changed = true, nil, true
			}
		}
	}
	return changed
}

// excludedToday reports whether the config that applies to a path today excludes it.
func (e *earlier) excludedToday(path string) bool {
	for _, folder := range files.Upward(path)[1:] {
		if p := e.configFolders[folder]; p != nil {
			return p.config.Excludes(filepath.Join(p.config.Folder(), files.Relative(folder, path)))
		}
	}
	return e.today.Config.Excludes(path)
}

// matchToday makes both sides of the comparison about the same listeners and apps.
func (l *loader) matchToday() {
	// An unlisted document that is excluded today, and not deleted, was never a listener.
	for _, p := range l.projects {
		p.listeners = slices.DeleteFunc(p.listeners, func(old *Listener) bool {
			isDraft := old.unlisted && l.earlier.excludedToday(old.Path) && existsToday(old.Path)
			if isDraft {
				delete(l.byPath, old.RealPath)
			}
			return isDraft
		})
	}
	// The file that selects an app today may be new.
	for _, p := range l.earlier.today.projects {
		for _, folder := range p.appFolders {
			l.addApp(l.formerPath(folder.path), false)
		}
	}
	matched := map[*Listener]int{}
	for i, current := range l.earlier.today.Listeners {
		if old := l.counterpart(current, matched); old != nil {
			matched[old], old.today = i+1, current
			_, err := l.tree.IsFolder(old.Path)
			old.isMissing = old.listed && errors.Is(err, fs.ErrNotExist)
		}
	}
	// A listener that has a new file today is recognised by its slug.
	reportedSlugs := map[[2]string]bool{}
	for _, current := range l.earlier.today.Listeners {
		if current.reported {
			reportedSlugs[[2]string{current.Slug, current.Version}], reportedSlugs[[2]string{current.Slug}] = true, true
		}
	}
	for _, p := range l.projects {
		for _, old := range p.listeners {
			old.reported = old.reported || matched[old] == 0 && reportedSlugs[[2]string{old.Slug, old.Version}]
		}
		// Without a list of their own, they take names in today's order.
		slices.SortStableFunc(p.listeners[len(p.config.Listeners):], func(a, b *Listener) int {
			return cmp.Compare(cmp.Or(matched[a], len(matched)+1), cmp.Or(matched[b], len(matched)+1))
		})
	}
}

// counterpart returns the earlier state of one of today's listeners, or nil. It is added if the search missed it.
func (l *loader) counterpart(current *Listener, matched map[*Listener]int) *Listener {
	path := l.formerPath(current.Path)
	realPath := l.tree.Real(path)
	p := l.projectOf(filepath.Dir(path)) // this may load a config that lists it
	var old *Listener
	known := l.byPath[realPath]
	// Several configs may list the file.
	i := slices.IndexFunc(known, func(o *Listener) bool { return matched[o] == 0 && o.project.successor == current.project })
	if i < 0 {
		i = slices.IndexFunc(known, func(o *Listener) bool { return matched[o] == 0 && !o.isStillListed() })
	}
	switch {
	case i >= 0:
		old = known[i]
	case len(known) > 0 && known[0].listed: // the config lists the file once more today
		return nil
	case p.config.Excludes(path) && !current.Config.Excludes(current.Path): // it was a draft
		return nil
	default:
		old = l.addListener(p, config.Listener{Path: path}, realPath)
		old.Found, old.unlisted = true, current.unlisted
	}
	old.reported = old.reported || current.reported
	if !old.listed && current.listed {
		old.Slug, old.Version, old.Bundle = current.Slug, current.Version, current.Bundle
		old.unlisted, old.needsAnnotations = false, false
	}
	return old
}

// isStillListed reports whether the config that listed an old listener lists the same file today.
func (l *Listener) isStillListed() bool {
	successor := l.project.successor
	return l.listed && successor != nil &&
		slices.ContainsFunc(successor.config.Listeners, func(entry config.Listener) bool { return entry.Path == l.Path })
}

// checkHistory fails for the listeners and apps whose earlier content git can't know.
func (l *loader) checkHistory() {
	paths := map[string]bool{}
	for _, w := range []*Workspace{l.earlier.today, l.Workspace} {
		for _, p := range w.projects {
			for _, listener := range p.listeners {
				if listener.reported && (listener.isListener || listener.listed) {
					for _, path := range w.pathsOf(listener) {
						paths[path] = true
					}
				}
			}
			for _, app := range p.result.Apps {
				paths[filepath.Join(w.PathOf(app.Folder), hostFile)] = true
			}
		}
	}
	reasons, err := l.earlier.revision.WithoutHistory(slices.Collect(maps.Keys(paths)))
	if err != nil {
		l.Problems = append(l.Problems, err)
	}
	for _, path := range slices.Sorted(maps.Keys(reasons)) {
		l.Problems = append(l.Problems, files.Describe(l.earlier.today.nameOf(path), reasons[path]))
	}
}
