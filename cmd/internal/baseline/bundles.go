package baseline

import (
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/mapper/wording"
)

// This file is for the bundles that a config doesn't describe.

// bundleLike plans to bundle a listener of the base. It takes the head's overlay if the base has that file, and no other.
func (b *Base) bundleLike(old, current *workspace.Listener) {
	old.Bundle = true
	if old.Overlay == "" && current.Overlay != "" && !b.isNew(current.Overlay) {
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
	for _, l := range b.head.PlanUnlistedBundles() {
		if l.IsReported && l.Summary.BundleOf == "" {
			withoutKey = append(withoutKey, l.Name)
		}
	}
	if len(withoutKey) > 0 {
		b.Notes = append(b.Notes, "compared the bundle of "+wording.List(withoutKey)+
			" too; if you upload the bundle, list the file with bundle: true in the config")
	}
	b.base.PlanUnlistedBundles()
	for old, current := range b.pairs {
		if old.Bundle || current.Bundle {
			b.bundleLike(old, current)
			current.Bundle = true
		}
	}
}

// isCoveredBundle holds for a bundle whose source accounts for its tools. That of a listed
// source does, or else [workspace.Workspace.PlanUnlistedBundles] makes it a listener of its own.
func (b *Base) isCoveredBundle(old *workspace.Listener) bool {
	source := b.base.SourceOf(old)
	return source != nil && !old.HasOwnOverlay &&
		(source.Reason == discovery.Listed && old.Reason != discovery.BundleOfListed || b.base.IsMadeFrom(old, source))
}
