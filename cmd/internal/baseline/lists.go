package baseline

import (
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
	b.lists = lists{base, head, contract.Match(base, head)}
	hasMovedIn, hasUnknownPast := b.lists.reportMoved(b.head), b.hasUnknownPast()
	counts := func(was *contract.Source) bool {
		return hasMovedIn[was.Project] || hasUnknownPast && isGone(was, b.head)
	}
	b.lists.reportLost(b.head, counts, b.isNew)
}

// pair finds the listeners of the matched sources, and plans to report on those that have moved into the command's paths.
func (b *Base) pair() {
	b.pairs = map[*workspace.Listener]*workspace.Listener{}
	listeners := bySummary(b.base, b.head)
	for _, was := range b.lists.base.Sources {
		old, is := listeners[was.Listener], b.lists.Head[was]
		if old != nil && !was.IsBackground {
			old.IsReported, b.outside[old.Path] = true, false
		}
		if old != nil && is != nil {
			b.pairs[old] = listeners[is.Listener]
			b.inherit(old, b.pairs[old])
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
