package baseline

import (
	"slices"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/contract"
)

// Narrow puts those sources of a snapshot in the background that the command's paths don't cover.
func Narrow(snapshot *contract.List, w *workspace.Workspace) { narrow(snapshot, listOf(w), w) }

// narrow also gives each source the project that has its file, since a snapshot names no projects.
func narrow(snapshot, head *contract.List, w *workspace.Workspace) {
	holders := map[[2]string][]string{}
	for _, is := range head.Sources {
		holders[[2]string{is.File, is.Slug}] = append(holders[[2]string{is.File, is.Slug}], is.Project)
	}
	for _, was := range snapshot.Sources {
		key := [2]string{was.File, was.Slug}
		was.Project = folderOf(w.Plan.ProjectAbove(files.Absolute(w.ProjectFolder(), was.File)))
		if len(holders[key]) > 0 { // several configs may list one file
			was.Project, holders[key] = holders[key][0], holders[key][1:]
		}
		snapshot.Projects[was.Project] = true
	}
	matches := contract.Match(snapshot, head)
	for _, was := range snapshot.Sources {
		is, path := matches.Head[was], files.Absolute(w.ProjectFolder(), was.File)
		_, missing := w.Plan.Tree.IsFolder(path)
		// An app outside the paths is not loaded, so it may have been matched with another.
		isReported := is != nil && !is.IsBackground && (!was.IsApp || is.File == was.File || missing != nil)
		was.IsBackground = was.File != "" && !w.Plan.Covers(path) && !isReported
	}
}

// CompareSnapshot is [Base.Compare] for a snapshot, or for a list that was saved from a server.
func CompareSnapshot(snapshot *contract.List, w *workspace.Workspace) *Comparison {
	head := listOf(w)
	narrow(snapshot, head, w)
	changes := contract.Diff(snapshot, head)
	if snapshot.IsFromServer() { // it doesn't say which project a tool belongs to
		whole := &ProjectChanges{Config: w.Config, Changes: changes}
		for _, p := range w.Projects {
			whole.Accepts = append(whole.Accepts, p.Config.Accepts...)
		}
		return &Comparison{snapshot, head, []*ProjectChanges{whole}}
	}
	sources := w.BundleSources()
	for _, l := range w.Listeners {
		file := w.ProjectPath(l.Name)
		droppedTools := slices.ContainsFunc(snapshot.Sources, func(s *contract.Source) bool { return s.File == file && s.DropsTools() })
		if l.IsReported && sources[l] && !l.Bundle && (len(l.Summary.Parts) > 0 || droppedTools) {
			changes = append(changes, contract.Change{
				Kind: contract.NotCompared, Tool: file, Breaking: true, Project: folderOf(l.Project),
				Message: "its tools are published only from its bundle, so the snapshot lacks them; " +
					"list it with bundle: true in the config, and save the snapshot again",
			})
		}
	}
	c := newComparison(w, snapshot, head, changes)
	for _, p := range c.Projects {
		p.sortAccepts(snapshot.Accepted)
	}
	return c
}
