package baseline

import (
	"cmp"
	"slices"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper"
)

// Narrow leaves those tools out of a snapshot that the command's paths don't cover.
func Narrow(snapshot *contract.List, w *workspace.Workspace) {
	isReported := map[lint.SourceID]bool{}
	for l := range w.Result.Reported() {
		isReported[lint.SourceID{Slug: l.Slug, Version: l.Version}] = true
	}
	// A path may name one source file of an app.
	for _, app := range w.Result.Apps {
		isReported[lint.SourceID{File: w.ProjectPath(app.Folder)}] = true
	}
	snapshot.Narrow(func(o mapper.Origin) bool {
		return isReported[lint.SourceID{Slug: o.Slug, Version: o.Version}] || isReported[lint.SourceID{File: o.File}] ||
			w.Plan.Covers(files.Absolute(w.ProjectFolder(), o.File))
	})
}

// CompareSnapshot is [Base.Compare] for a snapshot, or for a list that was saved from a server.
func CompareSnapshot(snapshot *contract.List, today *workspace.Workspace) []*Comparison {
	// A list from a server doesn't say which project a tool belongs to.
	if slices.ContainsFunc(snapshot.Tools, func(t *mapper.Tool) bool { return t.Origin.Kind == mapper.Served }) {
		whole := newComparison(today.Config, snapshot, contract.ListOf(today.Result, today.ProjectPath))
		for _, p := range today.Projects {
			whole.Accepts = append(whole.Accepts, p.Config.Accepts...)
		}
		return []*Comparison{whole}
	}
	var comparisons []*Comparison
	sources := today.BundleSources()
	for i, old := range snapshot.Split(len(today.Projects), projectFinder{today}.indexesOf) {
		p := today.Projects[i]
		c := newComparison(p.Config, old, contract.ListOf(p.Result, today.ProjectPath))
		c.sortAccepts(snapshot.Accepted)
		for _, listener := range p.Listeners {
			file := today.ProjectPath(listener.Name)
			hasParts := len(listener.Summary.Parts) > 0
			if listener.IsReported && sources[listener] && !listener.Bundle && (hasParts || old.DropsToolsOf(file)) {
				c.Changes = append(c.Changes, contract.Change{Kind: contract.NotCompared, Tool: file, Breaking: true,
					Message: "its tools are published only from its bundle, so the snapshot lacks them; " +
						"list it with bundle: true in the config, and save the snapshot again"})
			}
		}
		comparisons = append(comparisons, c)
	}
	return comparisons
}

// projectFinder assigns the tools of a snapshot to today's projects. A snapshot names files, but no projects.
type projectFinder struct{ *workspace.Workspace }

func (w projectFinder) indexesOf(origins []mapper.Origin) []int {
	wasSaved := map[string]bool{}
	for _, origin := range origins {
		wasSaved[origin.File] = true
	}
	// Several configs may list one file. A file that the snapshot doesn't name may be an old one that has moved.
	holders, newHolders := map[mapper.Origin][]int{}, map[string][]int{}
	for i, p := range w.Projects {
		for _, listener := range p.Result.Listeners {
			file := w.ProjectPath(listener.File)
			key := mapper.Origin{File: file, Slug: listener.Slug}
			holders[key] = append(holders[key], i)
			holders[mapper.Origin{File: file}] = []int{i} // for a saved slug that has changed, or is unknown
			if !wasSaved[file] {
				newHolders[listener.Slug] = append(newHolders[listener.Slug], i)
			}
		}
		for _, app := range p.Result.Apps {
			holders[mapper.Origin{File: w.ProjectPath(app.Folder)}] = []int{i}
			for _, tool := range app.Tools {
				if !wasSaved[w.ProjectPath(app.Folder)] {
					newHolders[tool.Origin.Function] = append(newHolders[tool.Origin.Function], i)
				}
			}
		}
	}
	indexes, seen, seenMoved := make([]int, len(origins)), map[mapper.Origin]int{}, map[mapper.Origin]int{}
	for i, origin := range origins {
		above := w.ProjectOf(w.Plan.ProjectAbove(files.Absolute(w.ProjectFolder(), origin.File)))
		indexes[i] = slices.Index(w.Projects, above)
		options, counts := holders[mapper.Origin{File: origin.File, Slug: origin.Slug}], seen
		if len(options) == 0 {
			options = holders[mapper.Origin{File: origin.File}]
		}
		if len(options) == 0 && !above.HasList {
			options, counts, origin.File = newHolders[cmp.Or(origin.Slug, origin.Function)], seenMoved, ""
		}
		if len(options) > 0 {
			indexes[i] = options[min(counts[origin], len(options)-1)]
			counts[origin]++
		}
	}
	return indexes
}
