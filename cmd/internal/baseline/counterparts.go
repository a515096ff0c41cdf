package baseline

import (
	"cmp"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
)

// includeToday makes the plan for the revision about the same listeners and apps as today's workspace.
func (b *Base) includeToday(plan *discovery.Plan, adjust func(*discovery.Entry, *workspace.Listener)) {
	// The file that selects an app today may be new.
	for _, p := range b.today.Projects {
		for _, app := range p.Apps {
			plan.AddApp(discovery.App{Folder: b.formerPath(app.Folder)})
		}
	}
	place, isReported := map[*discovery.Entry]int{}, map[lint.SourceID]bool{}
	for i, current := range slices.Backward(b.today.Listeners) {
		for _, old := range b.entriesFor(current, plan) {
			b.assimilate(old, current)
			adjust(old, current)
			place[old] = i - len(b.today.Listeners)
		}
		if current.IsReported {
			isReported[current.SlugAndVersion()] = true
		}
	}
	for _, p := range plan.Projects {
		// A listener that has a new file today is recognised by its slug and version.
		for _, old := range p.Entries {
			slug, version := lint.GuessSlug(old.Path, old.Slug, old.Version)
			old.IsReported = old.IsReported || place[old] == 0 && isReported[lint.SourceID{Slug: slug, Version: version}]
		}
		// Without a list of their own, they take names in today's order.
		slices.SortStableFunc(p.Entries[len(p.Config.Listeners):], func(a, b *discovery.Entry) int {
			return cmp.Compare(place[a], place[b])
		})
	}
}

// entriesFor returns the entries for the file that one of today's listeners had. It adds one if the search missed it.
func (b *Base) entriesFor(current *workspace.Listener, plan *discovery.Plan) []*discovery.Entry {
	path := b.formerPath(current.Path)
	project := plan.ProjectOf(filepath.Dir(path)) // this may load a config that lists it
	wasDraft := project.Config.Excludes(path) && !current.Project.Config.Excludes(current.Path)
	if len(plan.EntriesAt(path)) == 0 && !wasDraft {
		plan.Add(project, config.Listener{Path: path}, discovery.InPaths).IsUnlisted = current.IsUnlisted
	}
	return plan.EntriesAt(path)
}

// assimilate gives an old entry what only today's config or command line says about its file.
func (b *Base) assimilate(old *discovery.Entry, current *workspace.Listener) {
	// A file that is a listener today must not pass for something else then, as it would if it was encrypted.
	old.IsReported, old.IsKnownListener = old.IsReported || current.IsReported, true
	switch {
	case isInOwnConfig(old):
	case current.Reason == discovery.Listed:
		old.Slug, old.Version = current.Slug, current.Version
		if b.borrowed[old.Project] || !old.Project.HasList {
			old.Reason, old.IsUnlisted = discovery.Listed, false
		}
	case current.Reason == discovery.Named:
		old.Reason = max(old.Reason, discovery.Named)
	}
}

func isInOwnConfig(old *discovery.Entry) bool {
	return slices.ContainsFunc(old.Project.Config.Listeners, func(l config.Listener) bool { return l.Path == old.Path })
}

// bundleLike has an old listener bundled. It takes today's overlay if the revision has that file, and no other.
func (b *Base) bundleLike(old *discovery.Entry, current *workspace.Listener) {
	old.Bundle = true
	if old.Overlay == "" && current.Overlay != "" {
		overlay := b.formerPath(current.Overlay)
		if _, err := b.revision.IsFolder(overlay); err == nil {
			old.Overlay = overlay
		}
	}
}

// counterparts returns what each old listener is today, if its file still is a listener.
// Several configs may list one file, and then each keeps its own.
func (b *Base) counterparts() map[*workspace.Listener]*workspace.Listener {
	byPath := map[string][]*workspace.Listener{}
	for _, old := range b.then.Listeners {
		byPath[old.RealPath] = append(byPath[old.RealPath], old)
	}
	counterparts, isTaken := map[*workspace.Listener]*workspace.Listener{}, map[*workspace.Listener]bool{}
	for _, fits := range []func(old, current *workspace.Listener) bool{
		func(old, current *workspace.Listener) bool { return b.successors[old.Project] == current.Project },
		func(_, _ *workspace.Listener) bool { return true },
	} {
		for _, current := range b.today.Listeners {
			for _, old := range byPath[b.revision.Real(b.formerPath(current.Path))] {
				if counterparts[old] == nil && !isTaken[current] && fits(old, current) {
					counterparts[old], isTaken[current] = current, true
				}
			}
		}
	}
	return counterparts
}

// newSlugs returns the slugs and versions of today's listeners that no old file has become, and that no config lists.
func (b *Base) newSlugs(counterparts map[*workspace.Listener]*workspace.Listener) map[lint.SourceID]bool {
	isCounterpart, slugs := map[*workspace.Listener]bool{}, map[lint.SourceID]bool{}
	for _, current := range counterparts {
		isCounterpart[current] = true
	}
	for _, current := range b.today.Listeners {
		if !isCounterpart[current] && !current.Project.HasList {
			slugs[current.SlugAndVersion()] = true
		}
	}
	return slugs
}
