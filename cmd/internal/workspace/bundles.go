package workspace

import (
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
)

// BundleOptions ask for the text of the bundle of the one file in [Options.Paths].
type BundleOptions struct {
	// Output is the absolute path that the bundle is for, or "" if it is not for a file.
	Output string
}

// bundlingOf returns nil for a listener that the gateway gets as it is.
func (l *loader) bundlingOf(listener *Listener) *lint.Bundling {
	switch {
	case l.options.Bundle != nil && listener.reported:
		return &lint.Bundling{Output: filepath.ToSlash(l.options.Bundle.Output), Source: l.sourceName(listener)}
	case listener.Bundle:
		return &lint.Bundling{}
	}
	return nil
}

// sourceName is what a bundle calls its source. It is the same on every machine, and in every working folder.
func (w *Workspace) sourceName(listener *Listener) string {
	if listener.Name == StdinName {
		return StdinName
	}
	return files.Relative(boundaryOf(w.root, listener.Path), listener.Path)
}

// standIn makes one listener's file the document of another, which is listed. A source and
// its bundle are one listener on the gateway, so their tool names must not collide.
func standIn(file, listed *Listener) {
	listed.Path, listed.Name, listed.RealPath, listed.Bundle = file.Path, file.Name, file.RealPath, file.Bundle
	listed.reported, listed.read, file.isRemoved = true, nil, true
}

// replaceOutput lets the source of a new bundle take the place of the earlier bundle in the config.
func (l *loader) replaceOutput() {
	if l.options.Bundle == nil || len(l.candidates) == 0 {
		return
	}
	source := l.byPath[l.candidates[0].realPath][0]
	for _, earlier := range l.byPath[l.tree.Real(l.options.Bundle.Output)] {
		if source.listed {
			earlier.isRemoved = true
		} else {
			standIn(source, earlier)
		}
	}
	l.dropRemoved()
}

// removeBundleTwins handles a bundle whose source the config lists with bundle: true. A search
// skips it. If it is named, it is checked in place of its source.
func (l *loader) removeBundleTwins() (changed bool) {
	var all []*Listener
	for _, p := range l.projects {
		all = append(all, p.listenersInResult()...)
	}
	for _, output := range all {
		if output.bundleOf == "" || output.listed {
			continue
		}
		for _, source := range all {
			switch {
			case !source.Bundle || l.sourceName(source) != output.bundleOf:
				continue
			case output.Found || source.reported:
				output.isRemoved, source.reported = true, source.reported || output.reported
			default:
				standIn(output, source)
			}
			changed = true
		}
	}
	return changed
}

// SourceOf returns the listener that another is the unedited bundle of, or nil.
func (w *Workspace) SourceOf(bundled *Listener) *Listener { return w.sourceAmong(w.Listeners, bundled) }

func (w *Workspace) sourceAmong(listeners []*Listener, bundled *Listener) *Listener {
	if bundled.bundleOf == "" {
		return nil
	}
	for _, other := range listeners {
		if other != bundled && w.sourceName(other) == bundled.bundleOf {
			return other
		}
	}
	return nil
}

// ConfigEntries returns what a new config should list of some listeners.
// One that has parts or a bundle gets bundle: true, and that bundle is left out.
func (w *Workspace) ConfigEntries(listeners []*Listener) []config.Listener {
	var entries []config.Listener
	for _, l := range listeners {
		if w.sourceAmong(listeners, l) != nil {
			continue
		}
		entry, name := l.Listener, w.sourceName(l)
		isItsBundle := func(other *Listener) bool { return other != l && other.bundleOf == name }
		entry.Bundle = len(l.Parts) > 0 || slices.ContainsFunc(listeners, isItsBundle)
		entries = append(entries, entry)
	}
	return entries
}
