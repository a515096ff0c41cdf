package baseline

import (
	"slices"

	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint/contract"
	"xmcplint/mapper/wording"
)

// This file is for the bundles that a config doesn't describe.

// bundleLike plans to bundle a listener of the base. It takes the head's overlay if the base has that file, and no other.
func (b *Base) bundleLike(old, current *workspace.Listener) {
	takesOverlay := old.Overlay == "" && current.Overlay != "" && !isMissing(b.revision, current.Overlay)
	b.isStale, old.Bundle = b.isStale || !old.Bundle || takesOverlay, true
	if takesOverlay {
		old.Overlay = current.Overlay
	}
}

// takeFirstOverlays is for a first config, which only names the overlay that a committed bundle was made with.
func (b *Base) takeFirstOverlays() {
	for _, bundled := range b.base.Listeners {
		if old := b.base.SourceOf(bundled); b.pairs[old] != nil && b.pairs[old].Overlay != "" && !hasUsableConfig(old.Project) {
			b.bundleLike(old, b.pairs[old])
		}
	}
}

// bundleSources plans to bundle, on both sides, each listener that is bundled on one side or looks like the source
// of a bundle. As they are, its tools may be dropped on both sides, and then any change to them would pass.
func (b *Base) bundleSources() {
	var withoutKey []string
	for _, l := range b.head.BundleAllSources() {
		if b.isStale = true; l.IsReported {
			withoutKey = append(withoutKey, l.Name)
		}
	}
	if len(withoutKey) > 0 {
		b.Notes = append(b.Notes, "compared the bundle of "+wording.List(withoutKey)+
			" too; if you upload the bundle, list the file with bundle: true in the config")
	}
	b.isStale = len(b.base.BundleAllSources()) > 0 || b.isStale
	for old, current := range b.pairs {
		if old.Bundle || current.Bundle {
			b.bundleLike(old, current)
			b.isStale, current.Bundle = b.isStale || !current.Bundle, true
		}
	}
}

// isCoveredBundle holds for a deleted bundle whose tools the bundle of its source accounts for. One that
// was made with an overlay has tools that its source lacks.
func (b *Base) isCoveredBundle(old *workspace.Listener) bool {
	source := b.base.SourceOf(old)
	getsOverlay := func(l *workspace.Listener) bool { return l.Path == source.Path && l.Overlay != "" }
	return source != nil && (len(source.Summary.Parts) > 0 || len(source.Summary.Tools) >= len(old.Summary.Tools) ||
		slices.ContainsFunc(b.head.Listeners, getsOverlay))
}

// compareSkippedBundles is for a committed bundle that was made with an overlay which the config lacks. A search skips
// it, since its source is listed, so any change to what that overlay does would pass.
func (b *Base) compareSkippedBundles() (changes []contract.Change) {
	for _, source := range b.base.Listeners {
		old, current := source.Bundled, b.pairs[source]
		if old == nil || current == nil || source.Overlay != "" || !current.IsReported {
			continue
		}
		head := contract.NewList() // a search doesn't find a bundle that has lost all its annotations
		switch {
		case current.Bundled == nil && isMissing(b.head.Plan.Tree, old.Path):
			continue
		case current.Bundled != nil && old.Summary.HasSameContent(current.Bundled.Summary):
			continue
		case current.Bundled != nil:
			head = contract.ListOf(b.head.MapAlone(current.Bundled.Entry, nil), b.head.ProjectPath)
		}
		base := contract.ListOf(b.base.MapAlone(old.Entry, nil), b.head.ProjectPath)
		base.FindHidden = b.base.HiddenIn
		for _, change := range contract.Diff(base, head) {
			if change.Kind == contract.Unhidden || hasLargerBundle(source) || hasLargerBundle(current) {
				change.Project, change.Message = folderOf(current.Project), "in the committed bundle "+old.Name+", "+change.Message
				changes = append(changes, change)
			}
		}
	}
	return changes
}

func hasLargerBundle(source *workspace.Listener) bool {
	return source.Bundled != nil && len(source.Bundled.Summary.Tools) > len(source.Summary.Tools)
}
