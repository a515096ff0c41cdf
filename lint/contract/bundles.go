package contract

import (
	"cmp"
	"maps"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// An unlisted bundle may be the file that is uploaded for its source or, with another overlay, a listener of its own.
// We can't tell, so it is compared on its own: it replaces no tool of another file, and while it stays, none replaces its tools.

// IsUnlistedBundle holds for both kinds.
func (s *Source) IsUnlistedBundle() bool {
	return s.Deployment == lint.UnlistedBundle || s.Deployment == lint.OtherBundle
}

// compareBundles returns the changes in each file that is an unlisted bundle on either side.
func (d *differ) compareBundles() (changes []Change) {
	inHead := map[string]*Source{}
	for _, is := range d.head.Sources {
		if is.IsUnlistedBundle() {
			inHead[is.File] = is
		}
	}
	for _, was := range d.base.reportedSources() {
		match, same := d.matches.Head[was], inHead[cmp.Or(was.Output, was.File)]
		if same == nil && !was.IsUnlistedBundle() {
			continue
		}
		if same == nil {
			same = d.successorOf(was)
		}
		d.matches.Head[was] = same
		changes, d.matches.Head[was] = append(changes, d.compareBundle(was)...), match
	}
	for _, is := range d.head.reportedSources() {
		if is.Deployment == lint.OtherBundle {
			added := d.apart(is.Project, func(trial *differ) { trial.addNewTools(is) })
			changes = append(changes, inPlace("in the bundle "+is.File+", ", added)...)
		}
	}
	return changes
}

// successorOf returns what must have the tools of a bundle whose file is no longer an unlisted bundle, or nil.
func (d *differ) successorOf(was *Source) *Source {
	match := d.matches.Head[was]
	if match != nil && (match.File == was.File || match.Deployment != lint.Deployed) { // a new listener may only share a route
		return match
	}
	if i := slices.IndexFunc(d.head.Sources, func(is *Source) bool { return is.File == was.File }); i >= 0 {
		return d.head.Sources[i] // another config now lists it
	}
	return cmp.Or(d.listenerFor(was), match)
}

func (d *differ) compareBundle(was *Source) []Change {
	is := cmp.Or(d.matches.Head[was], &Source{})
	changes := d.apart(d.projects[was], func(trial *differ) {
		for _, old := range d.base.servedBy(was) {
			if current := is.tools.named(old.Name, d.head.mayServe); current != nil {
				trial.compareTools(old, current)
			} else if was.Deployment == lint.OtherBundle || !slices.ContainsFunc(trial.candidatesFor(old), d.isNewCandidate) {
				trial.explainLoss(old) // unless it has moved to another listener, together with the source's tool
			}
		}
	})
	if was.Deployment != lint.OtherBundle { // the source shows the rest
		changes = Breaks(changes)
	}
	switch is.File {
	case cmp.Or(was.Output, was.File):
		return inPlace("in the bundle "+is.File+", ", changes)
	case "":
		return inPlace("the bundle "+was.File+" is gone, so ", changes)
	}
	return inPlace("the bundle "+was.File+" is gone, and in "+is.File+", ", changes)
}

// listenerFor returns the listener that a bundle can be made from if it is no longer committed, or nil.
func (d *differ) listenerFor(was *Source) (best *Source) {
	fit := func(is *Source) []int {
		return []int{oneIf(is.Project == d.projects[was]), oneIf(sameSlug(was, is)), was.sharedRoutes(is), was.sharedTraits(is)}
	}
	for _, is := range d.head.Sources {
		isTwin := maps.Equal(was.traits, is.traits) && was.equalParts(is) >= len(was.tools.all)
		mayBeIt := isTwin || was.Deployment == lint.UnlistedBundle && was.sharedRoutes(is) > 0
		if mayBeIt && !is.IsBundle && is.Deployment != lint.NotDeployed && (best == nil || slices.Compare(fit(is), fit(best)) > 0) {
			best = is
		}
	}
	return best
}

// hasAssumedSlug holds for the tool of an unlisted bundle, unless the listener that it has its slug from is renamed.
func (d *differ) hasAssumedSlug(old *mapper.Tool) bool {
	return d.base.sourceOf[old].IsUnlistedBundle() && !slices.ContainsFunc(d.base.Sources, func(was *Source) bool {
		is := d.matches.Head[was]
		return !was.IsBundle && !was.IsUnlistedBundle() && was.Slug == old.Origin.Slug && is != nil && is.Slug != was.Slug
	})
}
