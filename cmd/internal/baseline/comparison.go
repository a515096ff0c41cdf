package baseline

import (
	"errors"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/workspace"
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
	// Accepts are the entries of the head, and AcceptsInBase those that have expired, since the base has them.
	Accepts, AcceptsInBase []contract.Acceptance
	// HasUnknownAccepts is set if the base's config can't be parsed. All entries then count
	// as expired, or the change that repairs a config would make its old ones count again.
	HasUnknownAccepts bool
}

// newComparison gives each change to its project or, if that is gone, to the one above it.
func newComparison(w *workspace.Workspace, l lists, changes []contract.Change) *Comparison {
	c := &Comparison{Base: l.base, Head: l.head}
	for _, p := range w.Projects {
		c.Projects = append(c.Projects, &ProjectChanges{Config: p.Config, Accepts: p.Config.Accepts, AcceptsInBase: l.base.Accepted})
	}
	for _, change := range changes {
		i := slices.IndexFunc(w.Projects, func(p *workspace.Project) bool { return projectID(p.Project) == change.Project })
		if i < 0 {
			i = slices.Index(w.Plan.Projects, w.Plan.ProjectAbove(change.Project))
		}
		c.Projects[i].Changes = append(c.Projects[i].Changes, change)
	}
	return c
}

// Compare compares a workspace that keeps its mappings with the base.
func (b *Base) Compare(head *workspace.Workspace) (*Comparison, error) {
	b.load(head)
	if err := b.failure(); err != nil {
		return nil, err
	}
	b.skipSameBundles()
	b.keepChanged()
	b.reload()
	changes := contract.Diff(b.deployed(), b.lists.head)
	b.bundleSources()
	if b.reload() { // we can't tell whether such a file or its bundle is uploaded, so a break in either counts
		changes = contract.Union(contract.Diff(b.deployed(), b.lists.head), contract.Breaks(changes))
	}
	c := newComparison(b.head, b.lists, slices.Concat(changes, b.losses, b.unseen(changes)))
	for i, p := range c.Projects {
		folder := projectID(b.head.Plan.Projects[i])
		for _, old := range b.base.Plan.Projects {
			// A config that is new or gone may have been split, merged or moved.
			if projectID(old) == folder || !c.Base.Projects[folder] || !c.Head.Projects[projectID(old)] {
				_, isSyntaxError := errors.AsType[*document.SyntaxError](old.ConfigErr)
				p.AcceptsInBase, p.HasUnknownAccepts = append(p.AcceptsInBase, old.Config.Accepts...), p.HasUnknownAccepts || isSyntaxError
			}
		}
	}
	return c, b.failure()
}
