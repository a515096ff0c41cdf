package baseline

import (
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper"
)

// maxKeptListeners is the number of files past which a comparison keeps only the
// documents that it needs. That takes a second reading of those, but far less memory.
const maxKeptListeners = 500

// skipSameBundles keeps them all if a slug has changed, since a bundle has the slug of its source.
func (b *Base) skipSameBundles() {
	isRenamed := func(was *contract.Source) bool { return b.lists.Head[was] != nil && b.lists.Head[was].Slug != was.Slug }
	if !slices.ContainsFunc(b.lists.base.Sources, isRenamed) {
		b.base.ForgetSameBundles(b.head)
	}
}

// keepChanged plans to load a large project again with its mappings, but without the listeners that can't be part of
// any change. A slug and its tool names are all that relates a listener to others.
func (b *Base) keepChanged() {
	if !b.base.IsOverKeepLimit && !b.head.IsOverKeepLimit {
		return
	}
	baseSources, headSources := b.base.BundleSources(), b.head.BundleSources()
	isUnchanged, isInvolved := map[*workspace.Listener]bool{}, map[string]bool{}
	for old, current := range b.pairs {
		isUnchanged[old] = isSame(old, current) && !baseSources[old] && !headSources[current] && (old.Output == "" || !b.isChanged(old.Output))
		isUnchanged[current] = isUnchanged[old]
	}
	for _, l := range slices.Concat(b.base.Listeners, b.head.Listeners) {
		for _, name := range namesOf(l) {
			isInvolved[name] = isInvolved[name] || !isUnchanged[l]
		}
	}
	for _, w := range []*workspace.Workspace{b.base, b.head} {
		isLeftOut := map[*discovery.Entry]bool{}
		for _, l := range w.Listeners {
			isLeftOut[l.Entry] = !slices.ContainsFunc(namesOf(l), func(name string) bool { return isInvolved[name] })
		}
		for _, p := range w.Plan.Projects {
			p.Entries = slices.DeleteFunc(p.Entries, func(entry *discovery.Entry) bool { return isLeftOut[entry] })
		}
		w.Options.KeepLimit = 0
	}
}

// isSame is false for a listener that the summary of a comparison may have to mention.
func isSame(old, current *workspace.Listener) bool {
	was, is := old.Summary, current.Summary
	mayHaveRemoteInput := func(tool *lint.Tool) bool { return slices.Contains(tool.Codes, mapper.FragileRef) }
	return was.HasSameContent(is) && was.Slug == is.Slug && was.Version == is.Version && was.Deployment == is.Deployment &&
		projectID(old.Project) == projectID(current.Project) && old.Bundle == current.Bundle && is.BundleOf == "" &&
		is.State != lint.Malformed && is.State != lint.Unreadable && !slices.ContainsFunc(is.Tools, mayHaveRemoteInput)
}

func namesOf(l *workspace.Listener) []string {
	names := []string{l.Slug}
	for _, tool := range l.Summary.Tools {
		names = append(names, tool.Name)
	}
	return names
}
