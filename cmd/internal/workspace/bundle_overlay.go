package workspace

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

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

// isMadeFrom reports whether a bundle is that of a source with the overlay that the plan gives it, if any. It may be out of date.
func (w *Workspace) isMadeFrom(bundled, source *Listener) bool {
	switch {
	case len(bundled.Summary.Hidden) > 0 && source.Overlay == "":
		return false
	case isUpToDate(bundled, source), len(w.unlistedOverlays()) == 0:
		return true
	}
	overlay, made := w.overlayOf(bundled.Summary, source.Entry, source.Overlay, w.unlistedOverlays())
	return made != nil && overlay == source.Overlay
}

// isUpToDate is false if only summaries are kept.
func isUpToDate(bundled, source *Listener) bool {
	was, is := bundled.Summary.Mapped, source.Summary.Mapped
	return was != nil && is != nil && bundled.Summary.BundleOf != "" && bundle.IsSame(was.Document, bundle.Checksum(is.Document))
}

// HiddenIn returns the arguments that the overlay of a bundle has removed, for a marker that doesn't record them.
func (w *Workspace) HiddenIn(bundled *lint.Listener) []bundle.HiddenArgument {
	// Only a file that a search finds is read, whatever the marker names.
	sources := w.EveryFile().EntriesAt(files.Absolute(w.Plan.Root, bundled.BundleOf))
	if len(sources) == 0 || len(w.unlistedOverlays()) == 0 {
		return nil
	}
	if _, made := w.overlayOf(bundled, sources[0], "", w.unlistedOverlays()); made != nil {
		return made.Hidden
	}
	return nil
}

type overlayFile struct{ path, text string }

func (w *Workspace) findUnlistedOverlays() []overlayFile {
	isListed := map[string]bool{}
	for _, p := range w.Projects {
		for _, listener := range p.Config.Listeners {
			isListed[listener.Path], isListed[listener.Overlay] = true, true
		}
	}
	entries := slices.Clone(w.EveryFile().Projects[0].Entries)
	return w.overlaysIn(slices.DeleteFunc(entries, func(e *discovery.Entry) bool { return isListed[e.Path] }))
}

// overlaysIn returns the files that look like overlays.
func (w *Workspace) overlaysIn(entries []*discovery.Entry) (overlays []overlayFile) {
	for _, entry := range entries {
		content, _ := w.Plan.Tree.Read(entry.Path) // what can't be read is not an overlay that we can use
		if text := document.NewSource(entry.Name, content).Text; strings.Contains(text, "overlay") && strings.Contains(text, "actions") {
			overlays = append(overlays, overlayFile{entry.Path, text})
		}
	}
	return overlays
}

// These keep the time low in a project with an overlay for each of many bundles.
const (
	maxCandidates   = 10
	maxSampledTools = 10
)

// likeliest returns the paths of the overlays that mention most of a bundle's tools or, after that, are nearest to its source.
func likeliest(overlays []overlayFile, bundled *lint.Listener, source string) (paths []string) {
	rank := map[string][]int{}
	for _, o := range overlays {
		mentions := 0
		for _, tool := range bundled.Tools[:min(len(bundled.Tools), maxSampledTools)] {
			for _, text := range []string{tool.Origin.Path, tool.Description} {
				if strings.Contains(o.text, text) {
					mentions++
				}
			}
		}
		paths, rank[o.path] = append(paths, o.path), []int{-mentions, levenshtein.ComputeDistance(o.path, source)}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return slices.Compare(rank[a], rank[b]) })
	return paths[:min(len(paths), maxCandidates)]
}

// overlayOf returns the overlay that gives the same bundle or, if that is out of date, most of its tools, and what it
// makes of the source. It prefers the first, which is "" for no overlay. The listener is nil if none fits.
func (w *Workspace) overlayOf(
	bundled *lint.Listener, source *discovery.Entry, first string, others []overlayFile,
) (path string, best *lint.Listener) {
	wanted, bestScore := bundled.Mapped, 0
	if wanted == nil {
		name := bundled.File
		wanted = w.mapAlone(&discovery.Entry{Listener: config.Listener{Path: w.PathOf(name)}, Name: name}, nil).Mapped
	}
	checksum := bundle.Checksum(wanted.Document)
	for _, candidate := range append([]string{first}, likeliest(others, bundled, source.Path)...) {
		bundling := &lint.Bundling{Output: bundled.File}
		if candidate != "" {
			bundling.Overlay = w.Plan.NameOf(candidate)
		}
		made := w.mapAlone(source, bundling)
		if made.Mapped.Document.Err == nil && bundle.Checksum(made.Mapped.Document) == checksum {
			return candidate, made
		}
		score := sharedTools(made.Mapped, wanted)
		hasFewerOthers := score == bestScore && best != nil && len(made.Tools) < len(best.Tools)
		if score > bestScore || hasFewerOthers || len(bundled.Tools) == 0 && best == nil {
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
	if a == nil || b == nil { // only summaries are kept
		return 0
	}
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
