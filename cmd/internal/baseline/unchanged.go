package baseline

import (
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/mapper"
)

// maxKeptListeners is the number of files past which a comparison keeps only the
// documents that it needs. That takes a second reading of those, but far less memory.
const maxKeptListeners = 500

// keepChanged loads both sides again with their mappings, but without the listeners that can't be part of any change.
func (b *Base) keepChanged() {
	// A bundle is what shows that its source is bundled, so neither is compared without the other.
	isBundleOrSource := map[*workspace.Listener]bool{}
	for _, w := range []*workspace.Workspace{b.base, b.head} {
		for _, l := range w.Listeners {
			if source := w.SourceOf(l); source != nil {
				isBundleOrSource[l], isBundleOrSource[source] = true, true
			}
		}
	}
	isUnchanged := map[*workspace.Listener]bool{}
	for old, current := range b.pairs() {
		isInSameProject := folderOf(old.Project) == folderOf(current.Project)
		if isInSameProject && isSame(old, current) && !isBundleOrSource[old] && !isBundleOrSource[current] {
			isUnchanged[old], isUnchanged[current] = true, true
		}
	}
	all := slices.Concat(b.base.Listeners, b.head.Listeners)
	involved := map[string]bool{}
	for _, l := range all {
		if !isUnchanged[l] {
			for _, name := range namesOf(l) {
				involved[name] = true
			}
		}
	}
	isLeftOut := map[*discovery.Entry]bool{}
	for l := range isUnchanged {
		isLeftOut[l.Entry] = !slices.ContainsFunc(namesOf(l), func(name string) bool { return involved[name] })
	}
	again := func(w *workspace.Workspace) *workspace.Workspace {
		for _, p := range w.Plan.Projects {
			p.Entries = slices.DeleteFunc(p.Entries, func(entry *discovery.Entry) bool { return isLeftOut[entry] })
		}
		w.Options.KeepLimit = 0
		return w.Again()
	}
	b.head, b.base = again(b.head), again(b.base)
}

// isSame is false for a listener that the summary of a comparison may have to mention.
func isSame(old, current *workspace.Listener) bool {
	was, is := old.Summary, current.Summary
	mayHaveRemoteInput := func(tool *lint.Tool) bool { return slices.Contains(tool.Codes, mapper.FragileRef) }
	return was.HasSameContent(is) && was.Slug == is.Slug && was.Version == is.Version && was.Deployment == is.Deployment &&
		old.Bundle == current.Bundle && is.State != lint.Malformed && is.State != lint.Unreadable &&
		len(is.Parts) == 0 && !slices.ContainsFunc(is.Tools, mayHaveRemoteInput)
}

// namesOf returns the slug and the tool names, which is all that relates a listener to others.
func namesOf(l *workspace.Listener) []string {
	names := []string{l.Slug}
	for _, tool := range l.Summary.Tools {
		names = append(names, tool.Name)
	}
	return names
}
