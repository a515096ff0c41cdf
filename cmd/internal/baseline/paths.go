package baseline

import (
	"path"
	"path/filepath"
	"slices"
	"sync"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
)

// This file decides which sources of the base count, if the command sees only a part of the repository.

// reportMoved reports on each source of the base that has moved into the command's paths, and returns their projects.
func (l lists) reportMoved(w *workspace.Workspace) map[string]bool {
	projects := map[string]bool{}
	for was, is := range l.Head {
		// An app outside the paths is not loaded, so it may have been matched with another.
		if !is.IsBackground && (!was.IsApp || was.File == is.File || isGone(was, w)) {
			projects[was.Project] = projects[was.Project] || was.IsBackground && isGone(was, w) || was.Project != is.Project
			was.IsBackground = false
		}
	}
	return projects
}

// reportLost keeps a source from being deleted while others move. It reports on those that
// pass a test, unless they have moved elsewhere: to a new file, or into another project.
func (l lists) reportLost(w *workspace.Workspace, counts func(*contract.Source) bool, isNew func(path string) bool) {
	whole := sync.OnceValue(func() *contract.List { return listOf(w.Whole(), w) })
	matches := sync.OnceValue(func() contract.Matches { return contract.Match(l.base, whole()) })
	for _, was := range l.base.Sources {
		if was.IsBackground && l.Head[was] == nil && counts(was) && (isGone(was, w) || was.Deployment == lint.Deployed) {
			is := matches().Head[was]
			was.IsBackground = is != nil && (is.File == was.File || isNew(pathOf(is, w))) &&
				(is.Deployment == lint.Deployed || was.Deployment != lint.Deployed) && l.isElsewhere(is, whole())
		}
	}
}

// isElsewhere is false for a file that the command sees, and in a copy of the command's project.
func (l lists) isElsewhere(is *contract.Source, whole *contract.List) bool {
	return !slices.ContainsFunc(l.head.Sources, func(own *contract.Source) bool {
		isCopy := func(s *contract.Source) bool {
			return s.Project == is.Project && s.Slug == own.Slug && s.Version == own.Version &&
				(!s.IsApp || path.Base(s.File) == path.Base(own.File))
		}
		return own.File == is.File || own.Project != is.Project && slices.ContainsFunc(whole.Sources, isCopy)
	})
}

func isGone(was *contract.Source, w *workspace.Workspace) bool {
	if was.IsApp {
		return isMissing(w.Plan.Tree, filepath.Join(pathOf(was, w), discovery.HostFile))
	}
	return isMissing(w.Plan.Tree, pathOf(was, w))
}

// hasUnknownPast holds for a new --config. Unless it is a renamed one, it can't say which files were its own.
func (b *Base) hasUnknownPast() bool {
	plan := b.head.Plan
	isRenamed := func(p *discovery.Project) bool { return isMissing(plan.Tree, p.Config.Path) }
	return plan.OneConfig && len(plan.Targets) == 0 && b.isNew(b.head.Config.Path) &&
		!slices.ContainsFunc(b.base.Plan.OtherProjects, isRenamed)
}
