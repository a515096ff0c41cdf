package workspace

import (
	"bytes"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
	"xmcplint/rules"
)

// HiddenIn returns the arguments that the overlay of a bundle has removed. A marker of format 1 doesn't record them,
// so this looks for the overlay.
func (w *Workspace) HiddenIn(bundled *lint.Listener) []bundle.HiddenArgument {
	// Only a file that a search finds is read, whatever the marker names.
	sources := w.repository().EntriesAt(files.Absolute(w.Plan.Root, bundled.BundleOf))
	if len(sources) == 0 || len(w.hidingOverlays()) == 0 {
		return nil
	}
	if _, made := w.overlayOf(bundled, sources[0], w.hidingOverlays()); made != nil {
		return made.Hidden
	}
	return nil
}

// MapAlone maps one file again, without the others of its project. The bundling may be nil.
func (w *Workspace) MapAlone(entry *discovery.Entry, bundling *lint.Bundling) *lint.Result {
	file := w.newSource(entry).file()
	file.Slug, file.Version = lint.GuessSlug(entry.Path, entry.Slug, entry.Version)
	file.Bundle, file.Optional, file.MayBeMissing = bundling, false, false
	settings := lint.Settings{Profile: w.ProjectOf(entry.Project).linted.Settings.Profile}
	return rules.Check(lint.Project{Files: []lint.File{file}, Settings: settings, MapOnly: true, Keep: lint.KeepMapping})
}

// overlaysIn returns the paths of the files that look like overlays, and have a word in their text.
func (w *Workspace) overlaysIn(projects []*discovery.Project, word string) (paths []string) {
	for _, p := range projects {
		for _, entry := range p.Entries {
			content, _ := w.Plan.Tree.Read(entry.Path) // what can't be read is not an overlay that we can use
			if bytes.Contains(content, []byte("overlay")) && bytes.Contains(content, []byte(word)) {
				paths = append(paths, entry.Path)
			}
		}
	}
	return paths
}

// overlayOf returns the overlay that a bundle was made with, or "" if it needs none, and what that makes of the source.
// The marker doesn't say, so this looks for the one that gives the same bundle or, if that is out of date, most of
// its tools. The listener is nil if none does.
func (w *Workspace) overlayOf(bundled *lint.Listener, source *discovery.Entry, candidates []string) (path string, best *lint.Listener) {
	wanted, bestScore := bundle.Checksum(bundled.Mapped.Document), 0
	for _, candidate := range append([]string{""}, candidates...) {
		bundling := &lint.Bundling{Output: bundled.File}
		if candidate != "" {
			bundling.Overlay = w.Plan.NameOf(candidate)
		}
		for _, made := range w.MapAlone(source, bundling).Listeners {
			if made.Mapped.Document.Err == nil && bundle.Checksum(made.Mapped.Document) == wanted {
				return candidate, made
			}
			if score := sharedTools(made, bundled); score > bestScore || len(bundled.Tools) == 0 && best == nil {
				path, best, bestScore = candidate, made, score
			}
		}
	}
	return path, best
}

// sharedTools counts an operation that both have opted in, and once more each for the same description and input.
func sharedTools(a, b *lint.Listener) (score int) {
	others, same := map[string]*mapper.Operation{}, map[[2]*mapper.Schema]bool{}
	for _, op := range b.Mapped.OptedIn() {
		others[op.Tool.Origin.Label()] = op
	}
	for _, op := range a.Mapped.OptedIn() {
		if other := others[op.Tool.Origin.Label()]; other != nil {
			score++
			if other.Tool.Description == op.Tool.Description {
				score++
			}
			if mapper.EqualSchemas(other.Tool.Input, op.Tool.Input, same) {
				score++
			}
		}
	}
	return score
}
