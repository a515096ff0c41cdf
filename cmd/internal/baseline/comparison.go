package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper/document"
	"xmcplint/mapper/wording"
)

// Comparison is the changes in one of today's projects. Separate projects may use the same
// tool names, so a tool or an accept entry of one must not make up for a loss in another.
type Comparison struct {
	Config       *config.Config
	Old, Current *contract.List
	Changes      []contract.Change
	// Expired are the accept entries that the base has too, and Accepts are the others.
	// An entry therefore expires when the change that needed it is merged.
	Accepts, Expired []contract.Acceptance
	// HasUnknownAccepts is set if the base's config can't be parsed. All entries then count
	// as expired, or the change that repairs a config would make its old ones count again.
	HasUnknownAccepts bool

	acceptsOfBase []contract.Acceptance
}

func newComparison(settings *config.Config, old, current *contract.List) *Comparison {
	return &Comparison{Config: settings, Old: old, Current: current, Changes: contract.Diff(old, current)}
}

// EntriesToAccept returns those that allow exactly the failing changes. None of them has expired.
func (c *Comparison) EntriesToAccept() []contract.Acceptance {
	entries := contract.AcceptancesFor(c.Changes)
	for i := range entries {
		reason := entries[i].Reason
		for count := 2; slices.Contains(c.acceptsOfBase, entries[i]); count++ {
			entries[i].Reason = fmt.Sprintf("%s (%d)", reason, count)
		}
	}
	return entries
}

// Compare returns a comparison for each of today's projects. The workspace must keep the mapping.
func (b *Base) Compare(today *workspace.Workspace) ([]*Comparison, error) {
	if err := b.load(today, func(*discovery.Entry, *workspace.Listener) {}); err != nil {
		return nil, err
	}
	if today.IsOverKeepLimit || b.then.IsOverKeepLimit {
		b.keepChanged()
	}
	asConfigured := b.compareProjects()
	if !b.bundleSources() {
		return asConfigured, b.failure()
	}
	// We can't tell whether such a file or its bundle is uploaded, so a break in either counts.
	b.today, b.then = b.today.Again(), b.then.Again()
	asBundled := b.compareProjects()
	for i, c := range asBundled {
		for _, change := range asConfigured[i].Changes {
			// Some kinds, such as a new doubt, are breaking only in some cases.
			isSameBreak := func(known contract.Change) bool {
				return known.Breaking && known.Tool == change.Tool && known.Kind == change.Kind
			}
			if change.Breaking && !slices.ContainsFunc(c.Changes, isSameBreak) {
				c.Changes = append(c.Changes, change)
			}
		}
	}
	return asBundled, errors.Join(append(b.today.Problems, b.failure())...)
}

// bundleSources plans to bundle, on both sides, each listener that is bundled on one side or looks like the source
// of a bundle. As they are, its tools may be dropped on both sides, and then any change to them would pass.
func (b *Base) bundleSources() (changed bool) {
	oldSources, sources, counterparts := b.then.BundleSources(), b.today.BundleSources(), b.counterparts()
	var withoutKey []string
	for _, old := range b.then.Listeners {
		current := counterparts[old]
		switch {
		case current == nil:
			if oldSources[old] && !old.Bundle {
				changed, old.Bundle = true, true
			}
		case old.Bundle && current.Bundle:
		case oldSources[old] || sources[current] || old.Bundle || current.Bundle:
			if !current.Bundle && current.IsReported && sources[current] {
				withoutKey = append(withoutKey, current.Name)
			}
			b.bundleLike(old.Entry, current)
			changed, current.Bundle = true, true
		}
	}
	if len(withoutKey) > 0 {
		b.Notes = append(b.Notes, "compared the bundle of "+wording.List(withoutKey)+
			" too; if you upload the bundle, list the file with bundle: true in the config")
	}
	return changed
}

func (b *Base) compareProjects() []*Comparison {
	old := map[*discovery.Project]*oldSide{}
	for _, p := range b.today.Projects {
		old[p.Project] = &oldSide{names: map[string]string{}}
	}
	counterparts := b.counterparts()
	isNew := b.newSlugs(counterparts)
	for _, p := range b.then.Projects {
		if successor := b.successors[p.Project]; successor != nil {
			old[successor].addProject(p.Project)
		}
		for i, listener := range p.Listeners {
			// A deleted bundle is accounted for by the bundle of its source, in the second comparison.
			if source := b.then.SourceOf(listener); source != nil && !source.Bundle && counterparts[listener] == nil &&
				listener.Reason != discovery.Listed {
				continue
			}
			path, holder := listener.Path, (*discovery.Project)(nil)
			if current := counterparts[listener]; current != nil {
				path, holder = current.Path, current.Project
			}
			side := old[b.projectToday(p.Project, listener.Path, path, holder)]
			// If there are two new files for it, the one that git takes it to have become may be a copy.
			if isNew[listener.SlugAndVersion()] {
				path = listener.Path
			}
			side.addProject(p.Project)
			side.names[listener.Name] = b.today.Plan.NameOf(path)
			side.Listeners = append(side.Listeners, p.Result.Listeners[i])
		}
		for _, app := range p.Result.Apps {
			folder, holder := b.appToday(app)
			side := old[b.projectToday(p.Project, b.then.PathOf(app.Folder), folder, holder)]
			side.addProject(p.Project)
			side.Apps = append(side.Apps, app)
		}
	}
	var comparisons []*Comparison
	for _, p := range b.today.Projects {
		comparisons = append(comparisons, b.compareProject(old[p.Project], p))
	}
	return comparisons
}

// oldSide is what the base has of one of today's projects.
type oldSide struct {
	lint.Result
	// projects are those that it comes from.
	projects []*discovery.Project
	// names has today's name for each file.
	names map[string]string
}

func (s *oldSide) addProject(from *discovery.Project) {
	if !slices.Contains(s.projects, from) {
		s.projects = append(s.projects, from)
	}
}

// projectToday returns the project that must have the tools of an old listener or app. That is its own, unless that
// config is gone, or the file has stayed where another config now applies. The holder has the file today, or is nil.
func (b *Base) projectToday(old *discovery.Project, oldPath, path string, holder *discovery.Project) *discovery.Project {
	above := b.today.Plan.ProjectAbove(path)
	if successor := b.successors[old]; successor != nil && !b.borrowed[old] && (path != oldPath || holder != above) {
		return successor
	}
	return cmp.Or(holder, above)
}

// appToday returns the folder that an old app has today, and the project that has it, or nil.
func (b *Base) appToday(old *lint.App) (string, *discovery.Project) {
	oldFolder := b.then.PathOf(old.Folder)
	for _, p := range b.today.Projects {
		for _, app := range p.Result.Apps {
			if folder := b.today.PathOf(app.Folder); b.formerPath(folder) == oldFolder {
				return folder, p.Project
			}
		}
	}
	return oldFolder, nil
}

func (b *Base) compareProject(old *oldSide, today *workspace.Project) *Comparison {
	pathToday := func(name string) string { return b.today.ProjectPath(cmp.Or(old.names[name], name)) }
	oldList := contract.ListOf(&old.Result, pathToday)
	for _, listener := range today.Listeners {
		if listener.IsReported && b.wasListedButMissing(listener) {
			oldList.Unreadable[b.today.ProjectPath(listener.Name)] = "the config lists it, but it is not committed"
		}
	}
	c := newComparison(today.Config, oldList, contract.ListOf(today.Result, b.today.ProjectPath))
	c.HasUnknownAccepts = slices.ContainsFunc(old.projects, func(p *discovery.Project) bool {
		_, isSyntaxError := errors.AsType[*document.SyntaxError](p.ConfigErr)
		return isSyntaxError
	})
	var acceptsOfBase []contract.Acceptance
	for _, p := range old.projects {
		acceptsOfBase = append(acceptsOfBase, p.Config.Accepts...)
	}
	c.sortAccepts(acceptsOfBase)
	return c
}

// sortAccepts tells the config's entries that count from those that have expired.
func (c *Comparison) sortAccepts(ofBase []contract.Acceptance) {
	c.acceptsOfBase = ofBase
	for _, entry := range c.Config.Accepts {
		if c.HasUnknownAccepts || slices.Contains(ofBase, entry) {
			c.Expired = append(c.Expired, entry)
		} else {
			c.Accepts = append(c.Accepts, entry)
		}
	}
}

func (b *Base) wasListedButMissing(current *workspace.Listener) bool {
	_, err := b.revision.IsFolder(current.Path)
	return errors.Is(err, fs.ErrNotExist) && slices.ContainsFunc(b.then.Plan.EntriesAt(current.Path), isInOwnConfig)
}
