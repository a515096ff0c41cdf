package baseline

import (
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
		list.Add(projectID(p.Project), p.Result, head.ProjectPath)
	}
	list.FindHidden = w.HiddenIn
	return list
}

func pathOf(s *contract.Source, head *workspace.Workspace) string {
	return files.Absolute(head.ProjectFolder(), s.File)
}

// match lists both sides as they are loaded.
func (b *Base) match() {
	base, head := listOf(b.base, b.head), listOf(b.head, b.head)
	for _, p := range b.base.Projects {
		if path := p.Config.Path; path != "" && !b.isGone(path) {
			head.Projects[projectID(p.Project)] = true // it is not gone, even if it is excluded or outside the command's paths
		}
	}
	for _, was := range base.Sources {
		path := pathOf(was, b.head)
		was.IsStillThere = !was.IsApp && !b.isGone(path)
		if was.Project == "" { // it belongs to the first config that is written for it
			was.Project = projectID(b.head.Plan.ProjectAbove(path))
		}
	}
	b.lists = matchLists(base, head, b.head)
}

// matchLists also reports on each source of the base whose match is in the command's paths.
func matchLists(base, head *contract.List, w *workspace.Workspace) lists {
	l := lists{base, head, contract.Match(base, head)}
	for was, is := range l.Head {
		// An app outside the paths is not loaded, so it may have been matched with another.
		if !is.IsBackground && (!was.IsApp || was.File == is.File || isMissing(w.Plan.Tree, keyFile(was, w))) {
			was.IsBackground = false
		}
	}
	return l
}

// pair finds the listeners of the matched sources, and plans to report on those that have moved into the command's paths.
func (b *Base) pair() {
	b.pairs = map[*workspace.Listener]*workspace.Listener{}
	listeners := bySummary(b.base, b.head)
	for _, was := range b.lists.base.Sources {
		old, is := listeners[was.Listener], b.lists.Head[was]
		if old != nil && !was.IsBackground {
			old.IsReported = true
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
