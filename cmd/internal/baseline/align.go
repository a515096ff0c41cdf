package baseline

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
)

// lists returns the two sides, with files that are relative to the same folder.
func (b *Base) lists() (base, head *contract.List) {
	base, head = contract.NewList(), listOf(b.head)
	for _, p := range b.base.Projects {
		base.Add(folderOf(p.Project), p.Result, b.head.ProjectPath)
	}
	for _, s := range base.Sources {
		s.IsStillThere = !s.IsApp && !isMissing(b.head.Plan.Tree, b.pathOf(s))
		if s.Project == "" { // it belongs to the first config that is written for it
			s.Project = folderOf(b.head.Plan.ProjectAbove(b.pathOf(s)))
		}
	}
	return base, head
}

// matching has the matches between two workspaces. Its lists must not be changed.
type matching struct {
	contract.Matches
	base, head         *workspace.Workspace
	baseList, headList *contract.List
}

// matched does its work again only after one side has been loaded again.
func (b *Base) matched() matching {
	if b.last.base != b.base || b.last.head != b.head {
		base, head := b.lists()
		b.last = matching{contract.Match(base, head), b.base, b.head, base, head}
	}
	return b.last
}

func listOf(w *workspace.Workspace) *contract.List {
	list := contract.NewList()
	for _, p := range w.Projects {
		list.Add(folderOf(p.Project), p.Result, w.ProjectPath)
	}
	return list
}

// folderOf identifies a project, whatever its config is called. It is "" without a config.
func folderOf(p *discovery.Project) string {
	if p.Config.Path == "" {
		return ""
	}
	return p.Config.Folder()
}

// pairs returns the head's listener for each of the base's that has one.
func (b *Base) pairs() map[*workspace.Listener]*workspace.Listener {
	listeners := map[*lint.Listener]*workspace.Listener{}
	for _, l := range slices.Concat(b.base.Listeners, b.head.Listeners) {
		listeners[l.Summary] = l
	}
	pairs := map[*workspace.Listener]*workspace.Listener{}
	for was, is := range b.matched().Head {
		if !was.IsApp {
			pairs[listeners[was.Listener]] = listeners[is.Listener]
		}
	}
	return pairs
}

// align gives the base's listeners what only the head's config or command line says about them, and loads the base
// again if it must. adjust may change more, and reports whether it has.
func (b *Base) align(adjust func(old, current *workspace.Listener) bool) {
	hasChanged, place := b.followMovedFolders(), map[*discovery.Entry]int{}
	for i, current := range b.head.Listeners {
		place[current.Entry] = i - len(b.head.Listeners) // negative, so that an entry without a match sorts last
	}
	for old, current := range b.pairs() {
		before := *old.Entry
		old.IsReported, place[old.Entry] = old.IsReported || current.IsReported, place[current.Entry]
		if old.Reason != discovery.Listed && current.Reason == discovery.Listed { // its slug was only a guess
			old.Entry.Slug, old.Entry.Version = current.Slug, current.Version
		}
		isAdjusted := adjust(old, current)
		hasChanged = hasChanged || isAdjusted || old.IsReported != before.IsReported ||
			old.Entry.Slug != before.Slug && (old.Slug != current.Slug || old.Version != current.Version)
	}
	// The order of listeners on the gateway is unknown, so a new order is no change.
	byPlace := func(a, b *discovery.Entry) int { return place[a] - place[b] }
	for _, p := range b.base.Projects {
		if len(p.Result.Collisions) > 0 && !slices.IsSortedFunc(p.Entries, byPlace) {
			slices.SortStableFunc(p.Entries, byPlace)
			hasChanged = true
		}
	}
	if hasChanged {
		b.base = b.base.Again()
	}
}

// followMovedFolders reports on all that was in a folder or a project which has moved into the command's paths.
// Otherwise a listener could be deleted on the way. It reports whether the base must be loaded again.
func (b *Base) followMovedFolders() (hasChanged bool) {
	m := b.matched()
	base, head := m.baseList, m.headList
	newFolders, isWhole := map[string]string{}, map[string]bool{}
	for was, is := range m.Head {
		// The two paths end in the same names.
		from, to := b.pathOf(was), b.pathOf(is)
		if !was.IsApp {
			from, to = filepath.Dir(from), filepath.Dir(to)
		}
		for ; from != to && isMissing(b.head.Plan.Tree, from); from, to = filepath.Dir(from), filepath.Dir(to) {
			newFolders[from] = to
		}
		isWhole[was.Project] = isWhole[was.Project] || !head.Projects[was.Project] && slices.ContainsFunc(b.head.Plan.Projects,
			func(p *discovery.Project) bool { return p.IsWhole && folderOf(p) == is.Project })
	}
	for _, was := range base.Sources {
		path, isReported := b.pathOf(was), isWhole[was.Project]
		for _, folder := range files.Upward(path) {
			to, hasMoved := newFolders[folder]
			isReported = isReported || hasMoved && isSearched(b.head.Plan, filepath.Join(to, files.Relative(folder, path)))
		}
		if isReported {
			delete(b.outside, path)
			for _, entry := range b.base.Plan.EntriesAt(path) {
				hasChanged, entry.IsReported = hasChanged || !entry.IsReported, true
			}
		}
	}
	return hasChanged
}

func isMissing(tree files.Tree, path string) bool {
	_, err := tree.IsFolder(path)
	return errors.Is(err, fs.ErrNotExist)
}

// bundleLike has a listener of the base bundled, and reports whether that is new.
// It takes the head's overlay if the base has that file, and no other.
func (b *Base) bundleLike(old, current *workspace.Listener) bool {
	before := old.Listener
	old.Bundle = true
	if _, err := b.revision.IsFolder(current.Overlay); old.Overlay == "" && current.Overlay != "" && err == nil {
		old.Overlay = current.Overlay
	}
	return old.Bundle != before.Bundle || old.Overlay != before.Overlay
}
