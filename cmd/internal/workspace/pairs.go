package workspace

import (
	"cmp"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/mapper"
)

// Pair is one of today's projects, and what it is compared with. Separate projects may use the same
// tool names, so a tool or an accept entry of one must not make up for a loss in another.
type Pair struct {
	Current *lint.Result
	// Old has only listeners and apps. It is empty if the base is not a git revision.
	Old *lint.Result
	// Missing are the listeners that the old config lists, but that git has only today.
	Missing []string
	// Expired are the accept entries that the base has too, and Accepts are the others.
	// An entry therefore expires when the change that needed it is merged.
	Accepts, Expired []config.Accept
}

// Pairs returns a pair for each project. The earlier state comes from [Workspace.At], or is nil.
func (w *Workspace) Pairs(earlier *Workspace) []*Pair {
	pairs, byProject := make([]*Pair, len(w.projects)), map[*project]*Pair{}
	for i, p := range w.projects {
		pairs[i] = &Pair{Current: p.result, Old: &lint.Result{}, Accepts: slices.Clone(p.config.Accepts)}
		byProject[p] = pairs[i]
	}
	if earlier == nil {
		return pairs
	}
	e := newPairing(w, earlier)
	for _, old := range earlier.projects {
		// An accept entry that has moved along with a listener or an app is not new.
		pairOf := func(today *project) *Pair {
			byProject[today].expire(old.config.Accepts)
			return byProject[today]
		}
		if old.successor != nil {
			pairOf(old.successor)
		}
		for _, summary := range old.result.Listeners {
			listener := old.listeners[summary.Index]
			if !listener.hidesNoChange(summary) {
				pair := pairOf(e.heirOfListener(old, listener))
				pair.Old.Listeners = append(pair.Old.Listeners, summary)
			}
		}
		for _, listener := range old.listeners {
			if listener.isMissing && listener.reported && listener.today != nil {
				pair := pairOf(listener.today.project)
				pair.Missing = append(pair.Missing, listener.Name)
			}
		}
		for _, app := range old.result.Apps {
			pair := pairOf(e.heirOfApp(old, app))
			pair.Old.Apps = append(pair.Old.Apps, app)
		}
	}
	return pairs
}

func (p *Pair) expire(old []config.Accept) {
	for _, entry := range old {
		if slices.Contains(p.Accepts, entry) {
			p.Accepts = slices.DeleteFunc(p.Accepts, func(a config.Accept) bool { return a == entry })
			p.Expired = append(p.Expired, entry)
		}
	}
}

// hidesNoChange is true for an old document that can't be read, if it had no tools or still can't be read.
func (l *Listener) hidesNoChange(summary *lint.Listener) bool {
	if summary.Mapped == nil || summary.Mapped.Document.Err == nil {
		return false
	}
	hadNoTools := !l.Bundle && !hasAnnotations([]byte(summary.Mapped.Document.Text))
	return hadNoTools || l.today != nil && l.today.isUnreadable
}

// pairing is today's workspace, and what the base had of it.
type pairing struct {
	*Workspace
	hadListener map[*Listener]bool
	hadApp      map[string]bool
}

func newPairing(today, earlier *Workspace) pairing {
	w := pairing{today, map[*Listener]bool{}, map[string]bool{}}
	for _, old := range earlier.Listeners {
		w.hadListener[old.today] = true
	}
	for _, app := range earlier.Result.Apps {
		w.hadApp[app.Folder] = true
	}
	return w
}

// heirOfListener returns the project that must have the tools of an old listener today.
func (w pairing) heirOfListener(old *project, listener *Listener) *project {
	// A listener that has a new file is recognised by its slug.
	isNewFile := func(current *Listener) bool { return current.Slug == listener.Slug && !w.hadListener[current] }
	var holder *project
	if listener.today != nil {
		holder = listener.today.project
	} else if i := slices.IndexFunc(w.Listeners, isNewFile); i >= 0 {
		holder = w.Listeners[i].project
	}
	hasStayed := listener.today != nil && listener.today.Path == listener.Path
	return w.heir(old, holder, listener.Path, hasStayed)
}

func (w pairing) heirOfApp(old *project, app *lint.App) *project {
	folder := w.PathOf(app.Folder)
	holder := w.projectWithApp(func(current *lint.App) bool { return current.Folder == app.Folder })
	if holder != nil {
		return w.heir(old, holder, folder, true)
	}
	// It may have moved to a folder that the base has no app in.
	holder = w.projectWithApp(func(current *lint.App) bool {
		return !w.hadApp[current.Folder] && slices.ContainsFunc(current.Tools, func(tool *mapper.Tool) bool {
			return slices.ContainsFunc(app.Tools, func(was *mapper.Tool) bool { return was.Name == tool.Name })
		})
	})
	return w.heir(old, holder, folder, false)
}

func (w *Workspace) projectWithApp(test func(*lint.App) bool) *project {
	for _, p := range w.projects {
		if slices.ContainsFunc(p.result.Apps, test) {
			return p
		}
	}
	return nil
}

// heir chooses between the successor of an old project, and the project that holds one of its files today.
// Either may be nil. A project that still exists keeps its tools, unless their folder now has another config.
func (w *Workspace) heir(old, holder *project, path string, hasStayed bool) *project {
	if old.successor != nil && (!hasStayed || holder != w.projectAbove(path)) {
		return old.successor
	}
	return cmp.Or(holder, w.projectAbove(path))
}

// projectAbove returns the project of the nearest config at or above a path, or else that of the working folder.
func (w *Workspace) projectAbove(path string) *project {
	for _, folder := range files.Upward(path) {
		if p := w.byFolder[folder]; p != nil {
			return p
		}
	}
	return w.projects[0]
}

// SnapshotPairs returns, for each tool of a snapshot, the index of its [Pair]. A snapshot names files, but no projects.
func (w *Workspace) SnapshotPairs(origins []mapper.Origin) []int {
	wasSaved := map[string]bool{}
	for _, origin := range origins {
		wasSaved[origin.File] = true
	}
	// Several configs may list one file. A file that the snapshot doesn't name may be an old one that has moved.
	holders, newHolders := map[mapper.Origin][]int{}, map[string][]int{}
	for i, p := range w.projects {
		for _, listener := range p.result.Listeners {
			file := w.ProjectPath(listener.File)
			key := mapper.Origin{File: file, Slug: listener.Slug}
			holders[key] = append(holders[key], i)
			holders[mapper.Origin{File: file}] = []int{i} // for a saved slug that has changed, or is unknown
			if !wasSaved[file] {
				newHolders[listener.Slug] = append(newHolders[listener.Slug], i)
			}
		}
		for _, app := range p.result.Apps {
			holders[mapper.Origin{File: w.ProjectPath(app.Folder)}] = []int{i}
			for _, tool := range app.Tools {
				if !wasSaved[w.ProjectPath(app.Folder)] {
					newHolders[tool.Origin.Function] = append(newHolders[tool.Origin.Function], i)
				}
			}
		}
	}
	indexes, seen, seenMoved := make([]int, len(origins)), map[mapper.Origin]int{}, map[mapper.Origin]int{}
	for i, origin := range origins {
		above := w.projectAbove(files.Absolute(w.ProjectFolder(), origin.File))
		indexes[i] = slices.Index(w.projects, above)
		options, counts := holders[mapper.Origin{File: origin.File, Slug: origin.Slug}], seen
		if len(options) == 0 {
			options = holders[mapper.Origin{File: origin.File}]
		}
		if len(options) == 0 && !above.hasList {
			options, counts, origin.File = newHolders[cmp.Or(origin.Slug, origin.Function)], seenMoved, ""
		}
		if len(options) > 0 {
			indexes[i] = options[min(counts[origin], len(options)-1)]
			counts[origin]++
		}
	}
	return indexes
}
