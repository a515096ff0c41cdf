package baseline

import (
	"cmp"
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
)

// Snapshot returns what a later comparison needs of a workspace that keeps its mappings.
func Snapshot(w *workspace.Workspace) contract.Snapshot {
	list := savedList(w)
	for _, p := range w.Projects {
		list.Accepted = append(list.Accepted, p.Config.Accepts...)
	}
	if planBundles(w) {
		list.Bundled = savedList(w.Again())
	}
	return list.Snapshot()
}

// planBundles reports whether more may be on the gateway than the config says.
func planBundles(w *workspace.Workspace) bool {
	found := slices.ContainsFunc(slices.Concat(w.PlanUnlistedBundles()), func(entry *discovery.Entry) bool { return entry.IsReported })
	for _, l := range w.WithDifferentOutput(func(string) bool { return true }) {
		w.PlanAsBundle(l.Output, l.Slug, l.Version)
		found = true
	}
	return found
}

func savedList(w *workspace.Workspace) *contract.List {
	list, listeners := nameProjects(listOf(w, w), w), bySummary(w)
	isOwnBundle := func(entry *discovery.Entry) bool { return entry.BundleKind != "" }
	for _, s := range list.Sources {
		if l := listeners[s.Listener]; l != nil && l.Output != "" && !slices.ContainsFunc(w.Plan.EntriesAt(l.Output), isOwnBundle) {
			s.Output = files.Relative(w.ProjectFolder(), l.Output)
		}
	}
	return list
}

// Narrow puts those sources of a snapshot in the background that the command's paths don't cover.
func Narrow(snapshot *contract.List, w *workspace.Workspace) { narrow(snapshot, listOf(w, w), w) }

// narrow also gives each source its project. If the snapshot doesn't name that, it is the one that has the file now.
func narrow(snapshot, head *contract.List, w *workspace.Workspace) lists {
	holders := map[[2]string][]string{}
	for _, is := range head.Sources {
		holders[[2]string{is.File, is.Slug}] = append(holders[[2]string{is.File, is.Slug}], is.Project)
	}
	main := projectID(w.Plan.Projects[0])
	for _, was := range snapshot.Sources {
		key, path := [2]string{was.File, was.Slug}, pathOf(was, w)
		switch {
		case was.OtherProject != "":
			was.Project = files.Absolute(w.ProjectFolder(), was.OtherProject)
		case snapshot.HasFormat3():
			was.Project = main
		case len(holders[key]) > 0: // several configs may list one file
			was.Project, holders[key] = holders[key][0], holders[key][1:]
		default:
			was.Project = projectID(w.Plan.ProjectAbove(path))
		}
		snapshot.Projects[was.Project], was.IsBackground = true, was.File != "" && !w.Covers(path)
	}
	return matchLists(nameProjects(snapshot, w), head, w)
}

func nameProjects(list *contract.List, w *workspace.Workspace) *contract.List {
	for _, s := range list.Sources {
		if s.Project != projectID(w.Plan.Projects[0]) {
			s.OtherProject = files.Relative(w.ProjectFolder(), s.Project)
		}
	}
	return list
}

// CompareSnapshot is [Base.Compare] for a snapshot, or for a list that was saved from a server.
func CompareSnapshot(snapshot *contract.List, w *workspace.Workspace) *Comparison {
	w, losses := withoutPaths(snapshot, w)
	withBundles := cmp.Or(snapshot.Bundled, snapshot)
	for _, was := range withBundles.Sources { // a new exclude neither removes a draft nor hides a change to it
		if was.IsApp && was.Deployment != lint.Deployed && snapshot.HasFormat3() {
			w.PlanApp(pathOf(was, w))
		} else if !was.IsApp && was.Deployment == lint.MaybeDeployed {
			w.PlanFile(pathOf(was, w))
		}
	}
	w = w.Again()
	l := narrow(snapshot, listOf(w, w), w)
	if snapshot.IsFromServer() { // it doesn't say which project a tool belongs to
		whole := &ProjectChanges{Config: w.Config, Changes: contract.Diff(l.base, l.head)}
		for _, p := range w.Projects {
			whole.Accepts = append(whole.Accepts, p.Config.Accepts...)
		}
		return &Comparison{l.base, l.head, []*ProjectChanges{whole}}
	}
	planBundles(w)
	for _, was := range withBundles.Sources {
		path := files.Absolute(w.ProjectFolder(), cmp.Or(was.Output, was.File))
		if was.IsBundle || was.IsUnlistedBundle() || was.Output != "" && !slices.ContainsFunc(w.Listeners, func(l *workspace.Listener) bool { return l.Output == path }) {
			w.PlanAsBundle(path, was.Slug, was.Version)
		}
		if entries := w.Plan.EntriesAt(path); was.IsBundle && len(entries) > 0 { // it may have become a link to another
			was.Output = files.Relative(w.ProjectFolder(), entries[0].Path)
		}
	}
	snapshot.Remove(func(was *contract.Source) bool { // the second reading has these bundles, and a named one is not its source
		is := l.Head[was]
		isSaved := func(s *contract.Source) bool { return s.IsUnlistedBundle() && s.File == is.File }
		return is == nil && was.IsBundle || is != nil && slices.ContainsFunc(withBundles.Sources, isSaved)
	})
	changes, bundled := contract.Diff(l.base, l.head), l.head
	if again := w.Again(); again != w {
		bundled = listOf(again, w)
	}
	switch {
	case !snapshot.HasFormat3():
		changes = contract.Union(changes, contract.DiffWithoutBundles(snapshot, l.head, bundled))
	case bundled != l.head || withBundles != snapshot:
		l, withBundles.Accepted = narrow(withBundles, bundled, w), snapshot.Accepted
		changes = contract.Union(contract.Diff(l.base, l.head), contract.Breaks(changes))
	}
	return newComparison(w, l, append(changes, losses...))
}
