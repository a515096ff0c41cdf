package baseline

import (
	"bytes"
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper/wording"
)

// This file decides what was on the gateway, where the base's config doesn't say.

// inherit gives a listener of the base what only the head's config says about it.
func (b *Base) inherit(old, current *workspace.Listener) {
	hasGivenSlug := current.Reason == discovery.Listed || current.Entry.Slug != ""
	if old.Reason != discovery.Listed && hasGivenSlug && (old.Slug != current.Slug || old.Version != current.Version) {
		old.Entry.Slug, old.Entry.Version = current.Slug, current.Version // they were only guessed
	}
	if current.Overlay != "" && !hasUsableConfig(old.Project) && !b.isNew(current.Overlay) {
		b.bundleLike(old, current)
	}
}

// bundleLike plans to bundle a listener of the base. It takes the head's overlay if the base has that file, and no other.
func (b *Base) bundleLike(old, current *workspace.Listener) {
	old.Bundle = true
	if old.Overlay == "" && current.Overlay != "" && !b.isNew(current.Overlay) {
		old.Overlay = current.Overlay
	}
}

// bundleSources plans to bundle, on both sides, each listener that is bundled on one side or looks like the source
// of a bundle. As they are, its tools may be dropped on both sides, and then any change to them would pass.
func (b *Base) bundleSources() {
	var withoutKey []string
	sources, inHead := b.head.PlanUnlistedBundles()
	for _, entry := range sources {
		if entry.IsReported {
			withoutKey = append(withoutKey, entry.Name)
		}
	}
	if len(withoutKey) > 0 {
		b.Notes = append(b.Notes, "compared the bundle of "+wording.List(withoutKey)+
			" too; if you upload the bundle, list the file with bundle: true in the config")
	}
	_, inBase := b.base.PlanUnlistedBundles()
	onBothSides := func(path, slug, version string) {
		b.base.PlanAsBundle(path, slug, version)
		b.head.PlanAsBundle(path, slug, version)
	}
	for _, entry := range slices.Concat(inBase, inHead) {
		onBothSides(entry.Path, entry.Slug, entry.Version)
	}
	for _, l := range slices.Concat(b.base.WithDifferentOutput(b.isChanged), b.head.WithDifferentOutput(b.isChanged)) {
		onBothSides(l.Output, l.Slug, l.Version)
	}
	for old, current := range b.pairs {
		if old.Output != "" && old.Output != current.Output {
			onBothSides(old.Output, old.Slug, old.Version)
		}
		if old.Bundle || current.Bundle {
			b.bundleLike(old, current)
			current.Bundle = true
		}
	}
}

// deployed returns the base's list without what was never on the gateway, and with what git lacks.
func (b *Base) deployed() *contract.List {
	base, listeners := b.lists.base, bySummary(b.base)
	base.Remove(func(was *contract.Source) bool {
		old := listeners[was.Listener]
		if b.lists.Head[was] != nil || was.Deployment == lint.Deployed {
			return false
		}
		return b.isDraft(was, old) || old != nil && !was.IsUnlistedBundle() && b.base.SourceOf(old) != nil // it counts after [Base.bundleSources]
	})
	isListed := func(entry *discovery.Entry) bool { return entry.Reason == discovery.Listed }
	for _, is := range b.lists.head.Sources {
		switch was, path := b.lists.Base[is], pathOf(is, b.head); {
		case is.IsApp, is.IsUnlistedBundle():
		case was != nil && was.File == is.File && !hasUsableConfig(listeners[was.Listener].Project):
			was.Deployment = is.Deployment // a first config says what was on the gateway all along
		case was == nil && !is.IsBackground && b.isNew(path) && slices.ContainsFunc(b.base.Plan.EntriesAt(path), isListed):
			base.AddUnreadable(is, "the config lists it, but it is not committed")
		}
	}
	return base
}

func hasUsableConfig(p *discovery.Project) bool {
	return p.Config.Path != "" && (p.ConfigErr == nil || p.HasList)
}

// isDraft holds for an unlisted file or app that the head excludes. It may have
// been deployed, so a new exclude can hide neither its removal nor an edit to it.
func (b *Base) isDraft(was *contract.Source, old *workspace.Listener) bool {
	path := pathOf(was, b.head)
	project := b.base.Plan.ProjectAbove(path)
	if !b.head.Plan.ProjectAbove(path).Config.Excludes(path) || hasUsableConfig(project) && !project.HasList {
		return false
	}
	if old == nil { // an app
		return len(b.revision.Files(path, b.isChanged)) == 0
	}
	return !slices.ContainsFunc(b.base.PathsOf(old), b.isChanged)
}

// isChanged also holds if a side can't read the file.
func (b *Base) isChanged(path string) bool {
	if b.revision.IsUntouchedOutsideCheckout(path) {
		return false
	}
	was, errWas := b.revision.Read(path)
	is, errIs := b.head.Plan.Tree.Read(path)
	return errWas != nil || errIs != nil || !bytes.Equal(was, is)
}
