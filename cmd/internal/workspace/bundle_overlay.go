package workspace

import (
	"slices"
	"strings"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/mapper/document"
	"xmcplint/rules"
)

// This file finds out which overlay a bundle was made with, since its marker doesn't say.

// IsMadeFrom reports whether a bundle is that of a source with the overlay that the plan gives it, if any.
// It may be out of date.
func (w *Workspace) IsMadeFrom(bundled, source *Listener) bool {
	if source.Output == bundled.Path {
		return true
	}
	if len(w.unlistedOverlays()) == 0 && len(source.Summary.Tools) >= len(bundled.Summary.Tools) {
		return true
	}
	overlay, made := w.overlayOf(bundled.Summary, source.Entry, append([]string{source.Overlay}, w.unlistedOverlays()...))
	return made != nil && overlay == source.Overlay
}

// HiddenIn returns the arguments that the overlay of a bundle has removed, for a marker that doesn't record them.
func (w *Workspace) HiddenIn(bundled *lint.Listener) []bundle.HiddenArgument {
	// Only a file that a search finds is read, whatever the marker names.
	sources := w.Repository().EntriesAt(files.Absolute(w.Plan.Root, bundled.BundleOf))
	if len(sources) == 0 || len(w.unlistedOverlays()) == 0 {
		return nil
	}
	if _, made := w.overlayOf(bundled, sources[0], append([]string{""}, w.unlistedOverlays()...)); made != nil {
		return made.Hidden
	}
	return nil
}

func (w *Workspace) findUnlistedOverlays() []string {
	isListed := map[string]bool{}
	var paths []string
	for _, p := range w.Repository().Projects {
		for _, listener := range p.Config.Listeners {
			isListed[listener.Overlay] = true
		}
		paths = append(paths, w.overlaysIn(p)...)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return isListed[path] })
}

// overlaysIn returns the paths of a project's files that look like overlays.
func (w *Workspace) overlaysIn(p *discovery.Project) (paths []string) {
	for _, entry := range p.Entries {
		if entry.Reason == discovery.Listed {
			continue
		}
		content, _ := w.Plan.Tree.Read(entry.Path) // what can't be read is not an overlay that we can use
		if text := document.NewSource(entry.Name, content).Text; strings.Contains(text, "overlay") && strings.Contains(text, "actions") {
			paths = append(paths, entry.Path)
		}
	}
	return paths
}

// overlayOf returns the candidate that gives the same bundle or, if that is out of date, most of its tools, and what it
// makes of the source. The candidate "" is no overlay. The listener is nil if none fits.
func (w *Workspace) overlayOf(bundled *lint.Listener, source *discovery.Entry, candidates []string) (path string, best *lint.Listener) {
	wanted, bestScore := bundled.Mapped, 0
	if wanted == nil {
		name := bundled.File
		wanted = w.mapAlone(&discovery.Entry{Listener: config.Listener{Path: w.PathOf(name)}, Name: name}, nil).Mapped
	}
	checksum := bundle.Checksum(wanted.Document)
	for _, candidate := range candidates {
		bundling := &lint.Bundling{Output: bundled.File}
		if candidate != "" {
			bundling.Overlay = w.Plan.NameOf(candidate)
		}
		made := w.mapAlone(source, bundling)
		if made.Mapped.Document.Err == nil && bundle.Checksum(made.Mapped.Document) == checksum {
			return candidate, made
		}
		if score := sharedTools(made.Mapped, wanted); score > bestScore || len(bundled.Tools) == 0 && best == nil {
			path, best, bestScore = candidate, made, score
		}
	}
	return path, best
}

// mapAlone maps one file, without the others of its project. The bundling may be nil.
func (w *Workspace) mapAlone(entry *discovery.Entry, bundling *lint.Bundling) *lint.Listener {
	file := lint.File{Name: entry.Name, ReadPart: w.newSource(entry).readPart, Bundle: bundling}
	file.Content, _ = w.Plan.Tree.Read(entry.Path) // without content, it has no tools
	file.Slug, file.Version = lint.GuessSlug(entry.Path, entry.Slug, entry.Version)
	return rules.Check(lint.Project{Files: []lint.File{file}, MapOnly: true, Keep: lint.KeepMapping}).Listeners[0]
}

// sharedTools counts an operation that both have opted in, and once more each for the same description and input.
func sharedTools(a, b *mapper.MappedListener) (score int) {
	others, same := map[string]*mapper.Operation{}, map[[2]*mapper.Schema]bool{}
	for _, op := range b.OptedIn() {
		others[op.Origin.Label()] = op
	}
	for _, op := range a.OptedIn() {
		if other := others[op.Origin.Label()]; other != nil {
			score++
			if other.Description == op.Description {
				score++
			}
			if mapper.EqualSchemas(other.Input, op.Input, same) {
				score++
			}
		}
	}
	return score
}
