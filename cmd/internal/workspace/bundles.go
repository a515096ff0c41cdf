package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
)

// BundleOptions ask for the text of the bundle of the one file in [Options.Paths] or,
// if there is none, of each listener that has an output in its config.
type BundleOptions struct {
	// Output is the absolute path that the bundle is for. The default is the listener's output, if it has one.
	Output string
	// Guesses is [lint.Bundling.Guesses].
	Guesses bool
}

// bundlingOf returns nil for a listener that the gateway gets as it is.
func (l *loader) bundlingOf(listener *Listener) *lint.Bundling {
	bundling, overlay := &lint.Bundling{Output: filepath.ToSlash(listener.Output)}, listener.Overlay
	if listener.IsReported {
		overlay = cmp.Or(l.Options.Overlay, overlay)
	}
	if overlay != "" {
		bundling.Overlay = l.Plan.NameOf(overlay)
	}
	if l.Options.ChecksOutputs && listener.Output != "" {
		bundling.Written = l.Plan.NameOf(listener.Output)
	}
	switch options := l.Options.Bundle; {
	case options != nil && listener.IsReported:
		bundling.Output = cmp.Or(filepath.ToSlash(options.Output), bundling.Output)
		bundling.Source, bundling.Guesses = l.sourceName(listener), options.Guesses
	case !listener.Bundle && overlay == "":
		return nil
	}
	return bundling
}

// chooseByOverlay lets [Options.Overlay] choose among the entries of a file that a config lists with several overlays.
func (l *loader) chooseByOverlay() {
	if l.Options.Overlay == "" {
		return
	}
	hasIt := func(entry *discovery.Entry) bool { return entry.IsReported && entry.Overlay == l.Options.Overlay }
	l.HasUnlistedOverlay = true
	for _, p := range l.Plan.Projects {
		if slices.ContainsFunc(p.Entries, hasIt) {
			l.HasUnlistedOverlay = false
			for _, entry := range p.Entries {
				entry.IsReported = hasIt(entry)
			}
		}
	}
}

// chooseByOutput is for bundling without a file. It leaves out what only a search found, such as the earlier bundles.
func (l *loader) chooseByOutput() {
	if l.Options.Bundle == nil || len(l.Options.Paths) > 0 {
		return
	}
	for _, p := range l.Plan.Projects {
		p.IsWhole = false
		for _, entry := range p.Entries {
			entry.IsReported = entry.Output != ""
			if entry.IsFound() {
				l.covered[entry] = true
			}
		}
	}
	l.takeOutCovered()
}

// sourceName is what a bundle calls its source. It is the same on every machine, and in every working folder.
func (w *Workspace) sourceName(listener *Listener) string {
	if listener.Name == discovery.StdinName {
		return listener.Name
	}
	return files.Relative(boundaryOf(w.Plan.Root, listener.Path), listener.Path)
}

// SourceOf returns the listener that another is the bundle of, even if it was edited since, or nil.
// If configs list its file with several overlays, it is the one of the bundle's project whose tools fit best.
func (w *Workspace) SourceOf(bundled *Listener) *Listener {
	name := cmp.Or(bundled.Summary.BundleOf, bundled.Summary.EditedBundleOf)
	if name == "" {
		return nil
	}
	sources := slices.DeleteFunc(slices.Clone(w.Listeners), func(other *Listener) bool {
		return other == bundled || w.sourceName(other) != name
	})
	if len(sources) == 0 {
		return nil
	}
	fit := func(l *Listener) int {
		return sharedTools(l.Summary.Mapped, bundled.Summary.Mapped) - len(l.Summary.Tools)
	}
	if own := slices.DeleteFunc(slices.Clone(sources), func(l *Listener) bool { return l.Project != bundled.Project }); len(own) > 0 {
		sources = own
	}
	return slices.MaxFunc(sources, func(a, b *Listener) int { return fit(a) - fit(b) })
}

// ConfigEntries returns what a new config should list of some listeners.
// The source of a bundle is listed in its place, once for each overlay.
func (w *Workspace) ConfigEntries(listeners []*Listener) []config.Listener {
	sources, isCovered := w.BundleSources(), map[*Listener]bool{}
	bundles := map[*Listener][]config.Listener{} // by source
	overlays := sync.OnceValue(func() []overlayFile { return w.overlaysIn(w.Projects[0].Entries) })
	editedLast := func(a, b *Listener) int { return cmp.Compare(a.Summary.EditedBundleOf, b.Summary.EditedBundleOf) }
	for _, l := range slices.SortedStableFunc(slices.Values(listeners), editedLast) {
		if source := w.SourceOf(l); slices.Contains(listeners, source) {
			overlay, made := w.overlayOf(l.Summary, source.Entry, "", overlays())
			isFirst := !slices.ContainsFunc(bundles[source], func(other config.Listener) bool { return other.Overlay == overlay })
			// Without its overlay, the source says nothing about the tools. The bundle is then listed itself, and so is an edited copy.
			isCovered[l], isCovered[source] = made != nil && (isFirst || l.Summary.EditedBundleOf == ""), true
			if made != nil && isFirst {
				bundles[source] = append(bundles[source],
					config.Listener{Path: source.Path, Slug: l.Slug, Version: l.Version, Bundle: true, Overlay: overlay, Output: l.Path})
			}
		}
	}
	var entries []config.Listener
	for _, l := range listeners {
		if len(bundles[l]) == 1 {
			bundles[l][0].Slug, bundles[l][0].Version = l.Slug, l.Version
		}
		if entries = append(entries, bundles[l]...); !isCovered[l] {
			entries = append(entries, config.Listener{Path: l.Path, Slug: l.Slug, Version: l.Version, Bundle: sources[l]})
		}
	}
	return entries
}
