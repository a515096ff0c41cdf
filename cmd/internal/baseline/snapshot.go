package baseline

import (
	"slices"

	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/contract"
)

// Snapshot returns what a later comparison needs of a workspace that keeps its mappings.
func Snapshot(w *workspace.Workspace) contract.Snapshot {
	list := listOf(w, w)
	for _, p := range w.Projects {
		list.Accepted = append(list.Accepted, p.Config.Accepts...)
	}
	if slices.ContainsFunc(w.PlanUnlistedBundles(), func(l *workspace.Listener) bool { return l.IsReported }) {
		list.Bundled = listOf(w.Again(), w)
	}
	return list.Snapshot()
}

// Narrow puts those sources of a snapshot in the background that the command's paths don't cover.
func Narrow(snapshot *contract.List, w *workspace.Workspace) { narrow(snapshot, listOf(w, w), w) }

// narrow also gives each source the project that has its file, since a snapshot names no projects.
func narrow(snapshot, head *contract.List, w *workspace.Workspace) lists {
	holders := map[[2]string][]string{}
	for _, is := range head.Sources {
		holders[[2]string{is.File, is.Slug}] = append(holders[[2]string{is.File, is.Slug}], is.Project)
	}
	for _, was := range snapshot.Sources {
		key, path := [2]string{was.File, was.Slug}, pathOf(was, w)
		was.Project, was.IsBackground = folderOf(w.Plan.ProjectAbove(path)), was.File != "" && !w.Plan.Covers(path)
		if len(holders[key]) > 0 { // several configs may list one file
			was.Project, holders[key] = holders[key][0], holders[key][1:]
		}
		snapshot.Projects[was.Project], was.HasOtherConfig = true, was.Project != folderOf(w.Plan.Projects[0])
	}
	return matchLists(snapshot, head, w)
}

// CompareSnapshot is [Base.Compare] for a snapshot, or for a list that was saved from a server.
func CompareSnapshot(snapshot *contract.List, w *workspace.Workspace) *Comparison {
	l := narrow(snapshot, listOf(w, w), w)
	changes := contract.Diff(l.base, l.head)
	if snapshot.IsFromServer() { // it doesn't say which project a tool belongs to
		whole := &ProjectChanges{Config: w.Config, Changes: changes}
		for _, p := range w.Projects {
			whole.Accepts = append(whole.Accepts, p.Config.Accepts...)
		}
		return &Comparison{l.base, l.head, []*ProjectChanges{whole}}
	}
	bundled := l.head
	if len(w.PlanUnlistedBundles()) > 0 {
		w = w.Again()
		bundled = listOf(w, w)
	}
	if snapshot.Bundled != nil {
		l = narrow(snapshot.Bundled, bundled, w)
		changes = contract.Union(contract.Diff(l.base, l.head), contract.Breaks(changes))
	} else {
		changes = contract.Union(changes, contract.DiffWithoutBundles(snapshot, l.head, bundled))
	}
	c := newComparison(w, l, changes)
	for _, p := range c.Projects {
		p.sortAccepts(snapshot.Accepted)
	}
	return c
}
