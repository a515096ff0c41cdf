package baseline

import (
	"slices"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/contract"
)

// Snapshot returns what a later comparison needs of a workspace that keeps its mappings.
func Snapshot(w *workspace.Workspace) contract.Snapshot {
	list := nameProjects(listOf(w, w), w)
	for _, p := range w.Projects {
		list.Accepted = append(list.Accepted, p.Config.Accepts...)
	}
	if slices.ContainsFunc(w.PlanUnlistedBundles(), func(l *workspace.Listener) bool { return l.IsReported }) {
		list.Bundled = nameProjects(listOf(w.Again(), w), w)
	}
	return list.Snapshot()
}

// Narrow puts those sources of a snapshot in the background that the command's paths don't cover.
func Narrow(snapshot *contract.List, w *workspace.Workspace) { narrow(snapshot, listOf(w, w), w) }

// narrow also gives each source its project. If the snapshot doesn't name that, it is the one that has the file now.
func narrow(snapshot, head *contract.List, w *workspace.Workspace) lists {
	holders := map[[2]string][]string{}
	for _, is := range head.Sources {
		holders[[2]string{is.File, is.Slug}] = append(holders[[2]string{is.File, is.Slug}], is.Project)
	}
	main := folderOf(w.Plan.Projects[0])
	for _, was := range snapshot.Sources {
		key, path := [2]string{was.File, was.Slug}, pathOf(was, w)
		switch {
		case was.OtherProject != "":
			was.Project = files.Absolute(w.ProjectFolder(), was.OtherProject)
		case snapshot.NamesProjects() && slices.Contains(holders[key], main):
			was.Project = main
		case len(holders[key]) > 0 && (was.IsApp || !snapshot.NamesProjects()): // several configs may list one file
			was.Project, holders[key] = holders[key][0], holders[key][1:]
		default:
			was.Project = folderOf(w.Plan.ProjectAbove(path))
		}
		snapshot.Projects[was.Project], was.IsBackground = true, was.File != "" && !w.Plan.Covers(path)
	}
	return matchLists(nameProjects(snapshot, w), head, w)
}

func nameProjects(list *contract.List, w *workspace.Workspace) *contract.List {
	for _, s := range list.Sources {
		if s.Project != folderOf(w.Plan.Projects[0]) {
			s.OtherProject = files.Relative(w.ProjectFolder(), s.Project)
		}
	}
	return list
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
		l.base.Accepted = snapshot.Accepted
		changes = contract.Union(contract.Diff(l.base, l.head), contract.Breaks(changes))
	} else {
		changes = contract.Union(changes, contract.DiffWithoutBundles(snapshot, l.head, bundled))
	}
	return newComparison(w, l, changes)
}
