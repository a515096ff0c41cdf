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

// lists are the two sides of a comparison.
type lists struct {
	base, head *contract.List
	contract.Matches
}

// listOf returns the tools of a workspace, with files that are relative to the head's project.
func listOf(w, head *workspace.Workspace) *contract.List {
	list := contract.NewList()
	for _, p := range w.Projects {
		list.Add(folderOf(p.Project), p.Result, head.ProjectPath)
	}
	list.FindHidden = w.HiddenIn
	return list
}

// folderOf identifies a project, whatever its config is called. It is "" without a config.
func folderOf(p *discovery.Project) string {
	if p.Config.Path == "" {
		return ""
	}
	return p.Config.Folder()
}

func pathOf(s *contract.Source, head *workspace.Workspace) string {
	return files.Absolute(head.ProjectFolder(), s.File)
}

// matchLists also reports on each source of the base that has moved into the command's paths. So that none can be
// deleted on the way, that includes all that was in a folder or a project which has moved there.
func matchLists(base, head *contract.List, w *workspace.Workspace) lists {
	l := lists{base, head, contract.Match(base, head)}
	newFolders, hasMovedIn := map[string]string{}, map[string]bool{}
	for was, is := range l.Head {
		from, to := pathOf(was, w), pathOf(is, w)
		// An app outside the paths is not loaded, so it may have been matched with another.
		if is.IsBackground || was.IsApp && from != to && !isMissing(w.Plan.Tree, from) {
			continue
		}
		was.IsBackground = false
		for ; from != to && isMissing(w.Plan.Tree, from); from, to = filepath.Dir(from), filepath.Dir(to) {
			newFolders[from] = to
		}
		isWhole := func(p *discovery.Project) bool { return p.IsWhole && folderOf(p) == is.Project }
		if !head.Projects[was.Project] && slices.ContainsFunc(w.Plan.Projects, isWhole) {
			hasMovedIn[was.Project] = true
		}
	}
	for _, was := range base.Sources {
		path := pathOf(was, w)
		isInPathsNow := func(folder string) bool {
			return newFolders[folder] != "" && isSearched(w.Plan, filepath.Join(newFolders[folder], files.Relative(folder, path)))
		}
		was.IsBackground = was.IsBackground && !hasMovedIn[was.Project] && !slices.ContainsFunc(files.Upward(path), isInPathsNow)
	}
	return l
}

func isSearched(plan *discovery.Plan, path string) bool {
	return plan.Covers(path) && (len(plan.Targets) > 0 || files.Within(plan.Scope, path))
}

// match lists both sides as they are loaded.
func (b *Base) match() {
	base, head := listOf(b.base, b.head), listOf(b.head, b.head)
	for _, p := range b.base.Projects {
		if path := p.Config.Path; path != "" && !isMissing(b.head.Plan.Tree, path) {
			head.Projects[folderOf(p.Project)] = true // it is not gone, even if it is excluded or outside the command's paths
		}
	}
	for _, was := range base.Sources {
		path := pathOf(was, b.head)
		was.IsStillThere, was.IsBackground = !was.IsApp && !isMissing(b.head.Plan.Tree, path), was.IsBackground || b.outside[path]
		if was.Project == "" { // it belongs to the first config that is written for it
			was.Project = folderOf(b.head.Plan.ProjectAbove(path))
		}
	}
	outside := slices.DeleteFunc(slices.Clone(base.Sources), func(was *contract.Source) bool { return !was.IsBackground })
	b.lists = matchLists(base, head, b.head)
	// A new --config can't say which files were its own unless it is a renamed one, so it can't hide the removal of any.
	plan := b.head.Plan
	isGone := func(p *discovery.Project) bool { return isMissing(plan.Tree, p.Config.Path) }
	countsAll := plan.OneConfig && len(plan.Targets) == 0 && b.isNew(b.head.Config.Path) && !slices.ContainsFunc(b.base.Plan.OtherProjects, isGone)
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
			return slices.ContainsFunc(p.Config.Listeners, func(l config.Listener) bool {
				slug, version := lint.GuessSlug(l.Path, l.Slug, l.Version)
				return slug == s.Slug && version == s.Version
			}) || s.IsApp && slices.ContainsFunc(p.Config.Apps, func(app string) bool { return filepath.Base(app) == filepath.Base(pathOf(s, b.head)) })
		}
		return (b.isNew(p.Config.Path) || folderOf(p) == was.Project) && isListed(was) && !slices.ContainsFunc(b.lists.head.Sources, isListed)
	})
}

// pair gives the base's listeners what only the command line or a first config says about them.
func (b *Base) pair() {
	b.pairs = map[*workspace.Listener]*workspace.Listener{}
	listeners := bySummary(b.base, b.head)
	for _, was := range b.lists.base.Sources {
		old, is := listeners[was.Listener], b.lists.Head[was]
		if old != nil && !old.IsReported && !was.IsBackground {
			old.IsReported, b.isStale, b.outside[old.Path] = true, true, false
		}
		if old == nil || is == nil {
			continue
		}
		current := listeners[is.Listener]
		b.pairs[old] = current
		if old.Reason != discovery.Listed && current.Reason == discovery.Listed && (old.Slug != is.Slug || old.Version != is.Version) {
			old.Entry.Slug, old.Entry.Version, b.isStale = is.Slug, is.Version, true // they were only guessed
		}
	}
}

func bySummary(workspaces ...*workspace.Workspace) map[*lint.Listener]*workspace.Listener {
	listeners := map[*lint.Listener]*workspace.Listener{}
	for _, w := range workspaces {
		for _, l := range w.Listeners {
			listeners[l.Summary] = l
		}
	}
	return listeners
}
