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
	"xmcplint/mapper/wording"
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
func newComparison(w *workspace.Workspace, base, head *contract.List, changes []contract.Change) *Comparison {
	c := &Comparison{Base: base, Head: head}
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
	b.align(func(old, current *workspace.Listener) bool {
		// A first config only names the overlay that the committed bundle was made with.
		hidesArguments := func(l *workspace.Listener) bool { return len(l.Summary.Hidden) > 0 && b.base.SourceOf(l) == old }
		return current.Overlay != "" && !hasUsableConfig(old.Project) && slices.ContainsFunc(b.base.Listeners, hidesArguments) &&
			b.bundleLike(old, current)
	})
	if err := b.failure(); err != nil {
		return nil, err
	}
	if head.IsOverKeepLimit || b.base.IsOverKeepLimit {
		b.keepChanged()
	}
	baseList, headList := b.comparedLists()
	changes := withOtherBreaks(contract.Diff(baseList, headList), b.compareCommittedBundles())
	if b.bundleSources() {
		// We can't tell whether such a file or its bundle is uploaded, so a break in either counts.
		b.head, b.base = b.head.Again(), b.base.Again()
		b.problems = append(b.problems, b.head.Problems...)
		baseList, headList = b.comparedLists()
		changes = withOtherBreaks(contract.Diff(baseList, headList), changes)
	}
	c := newComparison(b.head, baseList, headList, changes)
	for i, p := range c.Projects {
		var ofBase []contract.Acceptance
		folder := folderOf(b.head.Plan.Projects[i])
		for _, old := range b.base.Plan.Projects {
			// A config that is new or gone may have been split, merged or moved.
			if folderOf(old) == folder || !baseList.Projects[folder] || !headList.Projects[folderOf(old)] {
				_, isSyntaxError := errors.AsType[*document.SyntaxError](old.ConfigErr)
				ofBase, p.HasUnknownAccepts = append(ofBase, old.Config.Accepts...), p.HasUnknownAccepts || isSyntaxError
			}
		}
		p.sortAccepts(ofBase)
	}
	return c, b.failure()
}

// withOtherBreaks adds the breaking changes of another comparison. Some kinds, such as a new doubt, are not always breaking.
func withOtherBreaks(changes, others []contract.Change) []contract.Change {
	known := slices.Clone(changes)
	for _, other := range others {
		isSameBreak := func(c contract.Change) bool {
			return c.Breaking && c.Project == other.Project && c.Tool == other.Tool && c.Kind == other.Kind
		}
		if other.Breaking && !slices.ContainsFunc(known, isSameBreak) {
			changes = append(changes, other)
		}
	}
	return changes
}

// comparedLists leaves out of the base what was never on the gateway, and adds what is missing from it.
func (b *Base) comparedLists() (base, head *contract.List) {
	base, head = b.lists()
	matches, listeners := contract.Match(base, head), map[*lint.Listener]*workspace.Listener{}
	for _, l := range b.base.Listeners {
		listeners[l.Summary] = l
	}
	isLeftOut := map[*contract.Source]bool{}
	for _, was := range base.Sources {
		old, is := listeners[was.Listener], matches.Head[was]
		switch {
		case is == nil:
			isLeftOut[was] = b.outside[b.pathOf(was)] || old != nil && (b.isDraft(old) || b.isCoveredBundle(old))
		case old != nil && !hasUsableConfig(old.Project) && is.File == was.File:
			was.Deployment = is.Deployment // a first config says what was on the gateway all along
		}
	}
	base.Remove(func(s *contract.Source) bool { return isLeftOut[s] })
	for _, is := range head.Sources {
		if matches.Base[is] == nil && !is.IsApp && !is.IsBackground && b.wasListedButMissing(b.pathOf(is)) {
			was := &contract.Source{File: is.File, Slug: is.Slug, Version: is.Version, Project: is.Project}
			was.MarkUnreadable("the config lists it, but it is not committed")
			base.Sources = append(base.Sources, was)
		}
	}
	return base, head
}

func hasUsableConfig(p *discovery.Project) bool {
	return p.Config.Path != "" && (p.ConfigErr == nil || p.HasList)
}

// isDraft holds for a file that no config listed, and that the head excludes. One that is gone
// may have been a listener, so a new exclude can't hide its removal. Nor can a first config hide an edit.
func (b *Base) isDraft(old *workspace.Listener) bool {
	if old.Reason == discovery.Listed || !b.head.Plan.ProjectAbove(old.Path).Config.Excludes(old.Path) {
		return false
	}
	was, _ := b.revision.Read(old.Path) // it has been read before
	is, err := b.head.Plan.Tree.Read(old.Path)
	return err == nil && (old.Project.HasList || !hasUsableConfig(old.Project) && bytes.Equal(was, is))
}

// isCoveredBundle holds for a deleted bundle whose tools the bundle of its source accounts for. One that
// was made with an overlay has tools that its source lacks.
func (b *Base) isCoveredBundle(old *workspace.Listener) bool {
	source := b.base.SourceOf(old)
	if source == nil || source.Bundle || old.Reason == discovery.Listed {
		return false
	}
	getsOverlay := slices.ContainsFunc(b.head.Listeners, func(l *workspace.Listener) bool { return l.Path == source.Path && l.Overlay != "" })
	return getsOverlay || len(source.Summary.Parts) > 0 || len(source.Summary.Tools) >= len(old.Summary.Tools)
}

// compareCommittedBundles is for the bundles that have more tools than the config gives their sources, as when it lacks
// their overlay. A search skips them, so any change to those tools would pass.
func (b *Base) compareCommittedBundles() (changes []contract.Change) {
	listOf := func(bundled *workspace.Listener) *contract.List {
		return contract.ListOf(&lint.Result{Listeners: []*lint.Listener{bundled.Summary}}, b.head.ProjectPath)
	}
	pairs := b.pairs()
	for _, source := range b.base.Listeners {
		current := pairs[source]
		if source.Bundled == nil || len(source.Bundled.Summary.Tools) <= len(source.Summary.Tools) || current == nil {
			continue
		}
		head := contract.NewList() // a search doesn't find a bundle that has lost all its annotations
		if current.Bundled != nil {
			head = listOf(current.Bundled)
		} else if isMissing(b.head.Plan.Tree, source.Bundled.Path) {
			continue
		}
		for _, change := range contract.Diff(listOf(source.Bundled), head) {
			change.Project, change.Message = folderOf(current.Project), "in the committed bundle "+source.Bundled.Name+", "+change.Message
			changes = append(changes, change)
		}
	}
	return changes
}

func (b *Base) wasListedButMissing(path string) bool {
	isListed := func(entry *discovery.Entry) bool { return entry.Reason == discovery.Listed }
	return isMissing(b.revision, path) && slices.ContainsFunc(b.base.Plan.EntriesAt(path), isListed)
}

// bundleSources plans to bundle, on both sides, each listener that is bundled on one side or looks like the source
// of a bundle. As they are, its tools may be dropped on both sides, and then any change to them would pass.
func (b *Base) bundleSources() (hasChanged bool) {
	baseSources, headSources, pairs := b.base.BundleSources(), b.head.BundleSources(), b.pairs()
	var withoutKey []string
	for _, old := range b.base.Listeners {
		switch current := pairs[old]; {
		case current == nil:
			if baseSources[old] && !old.Bundle {
				hasChanged, old.Bundle = true, true
			}
		case old.Bundle && current.Bundle:
		case baseSources[old] || headSources[current] || old.Bundle || current.Bundle:
			if !current.Bundle && current.IsReported && headSources[current] {
				withoutKey = append(withoutKey, current.Name)
			}
			b.bundleLike(old, current)
			hasChanged, current.Bundle = true, true
		}
	}
	if len(withoutKey) > 0 {
		b.Notes = append(b.Notes, "compared the bundle of "+wording.List(withoutKey)+
			" too; if you upload the bundle, list the file with bundle: true in the config")
	}
	return hasChanged
}
