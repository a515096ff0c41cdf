package baseline

import (
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
)

// lists returns the two sides, with files that are relative to the same folder.
func (b *Base) lists() (base, head *contract.List) {
	base, head = contract.NewList(), listOf(b.head)
	for _, p := range b.base.Projects {
		base.Add(folderOf(p.Project), p.Result, b.head.ProjectPath)
	}
	for _, s := range base.Sources {
		if s.Project == "" { // it belongs to the first config that is written for it
			s.Project = folderOf(b.head.Plan.ProjectAbove(b.pathOf(s)))
		}
	}
	return base, head
}

func listOf(w *workspace.Workspace) *contract.List {
	list := contract.NewList()
	for _, p := range w.Projects {
		list.Add(folderOf(p.Project), p.Result, w.ProjectPath)
	}
	return list
}

// folderOf identifies a project, whatever its config is called. It is "" without a config.
func folderOf(p *discovery.Project) string {
	if p.Config.Path == "" {
		return ""
	}
	return p.Config.Folder()
}

// pairs returns the head's listener for each of the base's that has one.
func (b *Base) pairs() map[*workspace.Listener]*workspace.Listener {
	listeners := map[*lint.Listener]*workspace.Listener{}
	for _, l := range slices.Concat(b.base.Listeners, b.head.Listeners) {
		listeners[l.Summary] = l
	}
	pairs := map[*workspace.Listener]*workspace.Listener{}
	for was, is := range contract.Match(b.lists()).Head {
		if !was.IsApp {
			pairs[listeners[was.Listener]] = listeners[is.Listener]
		}
	}
	return pairs
}

// align gives the base's listeners what only the head's config or command line says about them, and loads the base
// again if it must. adjust may change more, and reports whether it has.
func (b *Base) align(adjust func(old, current *workspace.Listener) bool) {
	hasChanged, place := false, map[*discovery.Entry]int{}
	for i, current := range b.head.Listeners {
		place[current.Entry] = i - len(b.head.Listeners)
	}
	for old, current := range b.pairs() {
		before := *old.Entry
		old.IsReported, place[old.Entry] = old.IsReported || current.IsReported, place[current.Entry]
		if old.Reason != discovery.Listed && current.Reason == discovery.Listed { // its slug was only a guess
			old.Entry.Slug, old.Entry.Version = current.Slug, current.Version
		}
		isAdjusted := adjust(old, current)
		hasChanged = hasChanged || isAdjusted || old.IsReported != before.IsReported ||
			old.Entry.Slug != before.Slug && (old.Slug != current.Slug || old.Version != current.Version)
	}
	// The order of listeners on the gateway is unknown, so a new order is no change.
	byPlace := func(a, b *discovery.Entry) int { return place[a] - place[b] }
	for _, p := range b.base.Projects {
		if len(p.Result.Collisions) > 0 && !slices.IsSortedFunc(p.Entries, byPlace) {
			slices.SortStableFunc(p.Entries, byPlace)
			hasChanged = true
		}
	}
	if hasChanged {
		b.base = b.base.Again()
	}
}

// bundleLike has a listener of the base bundled, and reports whether that is new.
// It takes the head's overlay if the base has that file, and no other.
func (b *Base) bundleLike(old, current *workspace.Listener) bool {
	before := old.Entry.Listener
	old.Bundle = true
	if _, err := b.revision.IsFolder(current.Overlay); old.Overlay == "" && current.Overlay != "" && err == nil {
		old.Overlay = current.Overlay
	}
	return old.Bundle != before.Bundle || old.Overlay != before.Overlay
}
