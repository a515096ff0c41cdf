package baseline

import (
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
)

// This file decides which sources of the base count, if the command sees only a part of the repository.

// matchLists also reports on each source of the base that has moved into the command's paths. So that none can be
// deleted on the way, that includes all that was in a folder or a project which has moved there.
func matchLists(base, head *contract.List, w *workspace.Workspace) lists {
	l := lists{base, head, contract.Match(base, head)}
	newFolders, hasMovedIn := map[string][]string{}, map[string]bool{}
	for was, is := range l.Head {
		from, to := pathOf(was, w), pathOf(is, w)
		// An app outside the paths is not loaded, so it may have been matched with another.
		if is.IsBackground || was.IsApp && from != to && !isMissing(w.Plan.Tree, filepath.Join(from, discovery.HostFile)) {
			continue
		}
		was.IsBackground = false
		for ; from != to && isMissing(w.Plan.Tree, from); from, to = filepath.Dir(from), filepath.Dir(to) {
			newFolders[from] = append(newFolders[from], to)
		}
		isWhole := func(p *discovery.Project) bool { return p.IsWhole && folderOf(p) == is.Project }
		if !head.Projects[was.Project] && slices.ContainsFunc(w.Plan.Projects, isWhole) {
			hasMovedIn[was.Project] = true
		}
	}
	for _, was := range base.Sources {
		path := pathOf(was, w)
		isInPathsNow := func(folder string) bool {
			return slices.ContainsFunc(newFolders[folder], func(to string) bool {
				return isSearched(w.Plan, filepath.Join(to, files.Relative(folder, path)))
			})
		}
		was.IsBackground = was.IsBackground && !hasMovedIn[was.Project] && !slices.ContainsFunc(files.Upward(path), isInPathsNow)
	}
	return l
}

func isSearched(plan *discovery.Plan, path string) bool {
	return plan.Covers(path) && (len(plan.Targets) > 0 || files.Within(plan.Scope, path))
}

// decideOnOutside allows for the head's configs, after [matchLists]. A new --config can't say which
// files were its own unless it is a renamed one, so it can't hide the removal of any.
func (b *Base) decideOnOutside(outside []*contract.Source) {
	plan := b.head.Plan
	isGone := func(p *discovery.Project) bool { return isMissing(plan.Tree, p.Config.Path) }
	isRenamed := slices.ContainsFunc(b.base.Plan.OtherProjects, isGone)
	countsAll := plan.OneConfig && len(plan.Targets) == 0 && b.isNew(b.head.Config.Path) && !isRenamed
	for _, was := range outside {
		isReported := !was.IsBackground || countsAll && isMissing(plan.Tree, pathOf(was, b.head))
		was.IsBackground = !isReported || b.lists.Head[was] == nil && b.isListedElsewhere(was)
	}
}

// isListedElsewhere holds for a part of a project that was split, if its own config or another new one lists it.
// A config that also lists what the command's does is a copy, so it takes nothing over.
func (b *Base) isListedElsewhere(was *contract.Source) bool {
	return slices.ContainsFunc(b.head.Repository().Projects, func(p *discovery.Project) bool {
		isListed := func(s *contract.Source) bool {
			if name := filepath.Base(pathOf(s, b.head)); s.IsApp {
				return slices.ContainsFunc(p.Config.Apps, func(app string) bool { return filepath.Base(app) == name })
			}
			return slices.ContainsFunc(p.Config.Listeners, func(l config.Listener) bool {
				slug, version := lint.GuessSlug(l.Path, l.Slug, l.Version)
				return slug == s.Slug && version == s.Version
			})
		}
		mayHaveIt := b.isNew(p.Config.Path) || folderOf(p) == was.Project
		return mayHaveIt && isListed(was) && !slices.ContainsFunc(b.lists.head.Sources, isListed)
	})
}
