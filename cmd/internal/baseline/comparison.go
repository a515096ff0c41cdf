package baseline

import (
	"bytes"
	"errors"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/lint/contract"
	"xmcplint/mapper/document"
)

// Comparison is what has changed for agents.
type Comparison struct {
	Base, Head *contract.List
	// Projects has one entry for each of the head's configs.
	Projects []*ProjectChanges
}

// ProjectChanges are the changes that one config can accept.
type ProjectChanges struct {
	Config  *config.Config
	Changes []contract.Change
	// Expired are the accept entries that the base has too, and Accepts are the others.
	// An entry therefore expires when the change that needed it is merged.
	Accepts, Expired []contract.Acceptance
	// HasUnknownAccepts is set if the base's config can't be parsed. All entries then count
	// as expired, or the change that repairs a config would make its old ones count again.
	HasUnknownAccepts bool
}

// newComparison gives each change to its project or, if that is gone, to the one above it.
func newComparison(w *workspace.Workspace, l lists, changes []contract.Change) *Comparison {
	c := &Comparison{Base: l.base, Head: l.head}
	for _, p := range w.Projects {
		c.Projects = append(c.Projects, &ProjectChanges{Config: p.Config})
	}
	for _, change := range changes {
		i := slices.IndexFunc(w.Projects, func(p *workspace.Project) bool { return folderOf(p.Project) == change.Project })
		if i < 0 {
			i = slices.Index(w.Plan.Projects, w.Plan.ProjectAbove(change.Project))
		}
		c.Projects[i].Changes = append(c.Projects[i].Changes, change)
	}
	return c
}

// sortAccepts tells the config's entries that count from those that have expired.
func (p *ProjectChanges) sortAccepts(ofBase []contract.Acceptance) {
	for _, entry := range p.Config.Accepts {
		if p.HasUnknownAccepts || slices.Contains(ofBase, entry) {
			p.Expired = append(p.Expired, entry)
		} else {
			p.Accepts = append(p.Accepts, entry)
		}
	}
}

// Compare compares a workspace that keeps its mappings with the base.
func (b *Base) Compare(head *workspace.Workspace) (*Comparison, error) {
	b.load(head)
	if err := b.failure(); err != nil {
		return nil, err
	}
	b.takeFirstOverlays()
	b.keepChanged()
	b.reload()
	changes := b.diff()
	b.bundleSources()
	if b.reload() {
		// We can't tell whether such a file or its bundle is uploaded, so a break in either counts.
		changes = contract.Union(b.diff(), contract.Breaks(changes))
	}
	c := newComparison(b.head, b.lists, changes)
	for i, p := range c.Projects {
		var ofBase []contract.Acceptance
		folder := folderOf(b.head.Plan.Projects[i])
		for _, old := range b.base.Plan.Projects {
			// A config that is new or gone may have been split, merged or moved.
			if folderOf(old) == folder || !c.Base.Projects[folder] || !c.Head.Projects[folderOf(old)] {
				_, isSyntaxError := errors.AsType[*document.SyntaxError](old.ConfigErr)
				ofBase, p.HasUnknownAccepts = append(ofBase, old.Config.Accepts...), p.HasUnknownAccepts || isSyntaxError
			}
		}
		p.sortAccepts(ofBase)
	}
	return c, b.failure()
}

// diff leaves out of the base what was never on the gateway, and adds what is missing from it.
func (b *Base) diff() []contract.Change {
	base, listeners := b.lists.base, bySummary(b.base)
	base.Remove(func(was *contract.Source) bool {
		old := listeners[was.Listener]
		return old != nil && old.Reason != discovery.Listed && b.lists.Head[was] == nil && (b.isDraft(old) || b.isCoveredBundle(old))
	})
	for _, is := range b.lists.head.Sources {
		was, path := b.lists.Base[is], pathOf(is, b.head)
		isListed := func(entry *discovery.Entry) bool { return entry.Reason == discovery.Listed }
		switch {
		case is.IsApp, is.Deployment == lint.UnlistedBundle:
		case was != nil && was.File == is.File && !hasUsableConfig(listeners[was.Listener].Project):
			was.Deployment = is.Deployment // a first config says what was on the gateway all along
		case was == nil && !is.IsBackground && isMissing(b.revision, path) && slices.ContainsFunc(b.base.Plan.EntriesAt(path), isListed):
			base.AddUnreadable(is, "the config lists it, but it is not committed")
		}
	}
	return contract.Diff(base, b.lists.head)
}

func hasUsableConfig(p *discovery.Project) bool {
	return p.Config.Path != "" && (p.ConfigErr == nil || p.HasList)
}

// isDraft holds for an unlisted file that the head excludes. One that is gone may have
// been a listener, so a new exclude can't hide its removal. Nor can a first config hide an edit.
func (b *Base) isDraft(old *workspace.Listener) bool {
	if !b.head.Plan.ProjectAbove(old.Path).Config.Excludes(old.Path) {
		return false
	}
	was, _ := b.revision.Read(old.Path) // it has been read before
	is, err := b.head.Plan.Tree.Read(old.Path)
	return err == nil && (old.Project.HasList || !hasUsableConfig(old.Project) && bytes.Equal(was, is))
}
