package workspace

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper/document"
)

// This file is for the bundles that may be on the gateway, although no config says so.

// unlistedBundles returns the source of each bundle that no config names, as a listener or as an output.
func (w *Workspace) unlistedBundles(yield func(bundled, source *Listener) bool) {
	isOutput := map[string]bool{}
	for _, l := range w.Listeners {
		isOutput[l.Output] = true
	}
	for _, l := range slices.Concat(w.Listeners, w.skipped) {
		if isOutput[l.Path] || l.Reason == discovery.Listed {
			continue
		}
		if source := w.SourceOf(l); source != nil && !yield(l, source) {
			return
		}
	}
}

// BundleSources returns the listeners that probably reach the gateway as a bundle, whatever the config
// says: those that have parts, are Swagger 2, or have an unlisted bundle.
func (w *Workspace) BundleSources() map[*Listener]bool {
	sources := map[*Listener]bool{}
	for _, l := range w.Listeners {
		sources[l] = len(l.Summary.Parts) > 0 || l.Summary.IsSwagger2 ||
			l.Summary.LacksPart && (l.Reason == discovery.Listed || len(l.Summary.Tools) > 0)
	}
	for _, source := range w.unlistedBundles {
		sources[source] = true
	}
	return sources
}

// PlanUnlistedBundles changes the plan to what may be on the gateway, although no config says so: the bundle of each of
// [Workspace.BundleSources], and each unlisted bundle that is on the disk. It returns both kinds.
func (w *Workspace) PlanUnlistedBundles() (sources, bundles []*discovery.Entry) {
	isSource := w.BundleSources()
	for _, l := range w.Listeners {
		if isSource[l] && !l.Bundle {
			l.Bundle, sources = true, append(sources, l.Entry)
		}
	}
	for l, source := range w.unlistedBundles {
		like, project, kind := l, l.Project, lint.UnlistedBundle
		if source.Reason == discovery.Listed {
			like, project = source, source.Project
		}
		if !w.isMadeFrom(l, source) {
			kind = lint.OtherBundle
		}
		planBundle(l.Entry, project, like.Slug, like.Version, kind)
		bundles = append(bundles, l.Entry)
	}
	return sources, bundles
}

// PlanAsBundle is for an unlisted bundle on the other side of a comparison. Here, it may be an output, or be excluded,
// edited or emptied.
func (w *Workspace) PlanAsBundle(path, slug, version string) {
	w.PlanFile(path)
	for _, entry := range w.Plan.EntriesAt(path) {
		isListed := func(other *discovery.Entry) bool {
			return other.Reason == discovery.Listed && other.RealPath == entry.RealPath
		}
		if entry.BundleKind == "" && entry.Reason != discovery.Listed && !slices.ContainsFunc(entry.Project.Entries, isListed) {
			planBundle(entry, entry.Project, slug, version, lint.UnlistedBundle)
		}
	}
}

// WithDifferentOutput returns the reported listeners whose output passes a test, and may have
// other tools than they have, as after an edit by hand.
func (w *Workspace) WithDifferentOutput(matters func(path string) bool) []*Listener {
	found := make([]*Listener, len(w.Listeners))
	lint.InParallel(len(found), func(i int) {
		if l := w.Listeners[i]; l.IsReported && l.Output != "" && matters(l.Output) && w.mayRead(l.Output) && !w.isWritten(l) {
			found[i] = l
		}
	})
	return slices.DeleteFunc(found, func(l *Listener) bool { return l == nil })
}

// isWritten holds if an output is what bundling would write, or only a placeholder.
func (w *Workspace) isWritten(l *Listener) bool {
	content, err := w.Plan.Tree.Read(l.Output)
	text, made := strings.ReplaceAll(string(content), "\r\n", "\n"), l.Summary.Mapped
	return err == nil && strings.TrimSpace(text) == "" ||
		made != nil && made.Document.Err == nil && text == bundle.Marked(made.Document, w.sourceName(l), l.Summary.Hidden)
}

// Covers reports whether the command's paths include a file, or the listener that it is the output of.
func (w *Workspace) Covers(path string) bool {
	return w.Plan.Covers(path) || slices.ContainsFunc(w.Listeners, func(l *Listener) bool { return l.IsReported && l.Output == path })
}

// PlanFile adds a file that the search has left out, unless it is missing or may hold secrets.
func (w *Workspace) PlanFile(path string) {
	if len(w.Plan.EntriesAt(path)) == 0 && w.Covers(path) && w.mayRead(path) {
		w.Plan.Add(w.Plan.ProjectAbove(path), config.Listener{Path: path}, discovery.InScope).IsReported = true
	}
}

// PlanApp is [Workspace.PlanFile] for an app that a config excludes.
func (w *Workspace) PlanApp(folder string) {
	host := filepath.Join(folder, discovery.HostFile)
	if p := w.Plan.ProjectAbove(folder); p.Config.Excludes(host) && w.Covers(host) && w.mayRead(host) {
		if content, _ := w.Plan.Tree.Read(host); document.Parse(host, content).Err == nil { // check no longer reports a broken one
			p.Apps = append(p.Apps, discovery.App{Folder: folder})
		}
	}
}

func (w *Workspace) mayRead(path string) bool {
	_, err := w.Plan.Tree.IsFolder(path)
	return !errors.Is(err, fs.ErrNotExist) && w.reach.barrierToOutput(w.Plan.Tree.Real(path), w.Plan.Root) == nil
}

// ForgetSameBundles saves the time to load the skipped bundles that can show no change of their own: another
// workspace has them with the same content, or both have them up to date for the same entry of the config.
func (w *Workspace) ForgetSameBundles(other *Workspace) {
	others, isSame := map[string]*Listener{}, map[string]bool{}
	for _, l := range other.skipped {
		others[l.Path] = l
	}
	same := make([]bool, len(w.skipped))
	lint.InParallel(len(w.skipped), func(i int) {
		l, twin := w.skipped[i], others[w.skipped[i].Path]
		areUpToDate := func(a, b *Listener) bool {
			return a != nil && b != nil && a.Listener == b.Listener && isUpToDate(l, a) && isUpToDate(twin, b)
		}
		same[i] = twin != nil && (twin.Summary.HasSameContent(l.Summary) || areUpToDate(w.SourceOf(l), other.SourceOf(twin)))
	})
	for i, l := range w.skipped {
		isSame[l.Path] = isSame[l.Path] || same[i]
	}
	for _, side := range []*Workspace{w, other} {
		side.skipped = slices.DeleteFunc(side.skipped, func(l *Listener) bool { return isSame[l.Path] })
	}
}

// planBundle puts a bundle last, so that it takes no name from its source.
func planBundle(entry *discovery.Entry, project *discovery.Project, slug, version string, kind lint.Deployment) {
	entry.Project.Entries = slices.DeleteFunc(entry.Project.Entries, func(other *discovery.Entry) bool { return other == entry })
	entry.Project, entry.Slug, entry.Version, entry.BundleKind, entry.IsKnownListener = project, slug, version, kind, true
	project.Entries = append(project.Entries, entry)
}
