package contract

import (
	"cmp"
	"maps"
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper"
)

// An unlisted bundle may be the file that is uploaded for its source or, with another overlay, a listener of its own.
// We can't tell, so it is compared only with itself: it replaces no tool of another file, and none replaces its tools.

func (s *Source) isUnlistedBundle() bool { return s.Deployment == lint.UnlistedBundle }

// markBundles lets an unlisted bundle stay one after an edit by hand, or after its source has moved.
func (m Matches) markBundles() {
	for was, is := range m.Head {
		switch {
		case was.isUnlistedBundle() && is.Deployment != lint.Deployed && bundle.HasMarker(is.Listener.Mapped.Document):
			is.Deployment = lint.UnlistedBundle
		case was.isUnlistedBundle() && is.Deployment == lint.NotDeployed, was.Deployment == lint.MaybeDeployed && is.isUnlistedBundle():
			was.Deployment = is.Deployment
		}
	}
}

// compareBundles adds only what the comparison of the other files has not shown.
func (d *differ) compareBundles() {
	for _, s := range slices.Concat(d.base.reportedSources(), d.head.reportedSources()) {
		if !s.isUnlistedBundle() {
			continue
		}
		project, isInBase := d.projects[s]
		changes := d.apart(cmp.Or(project, s.Project), func(trial *differ) {
			if isInBase {
				trial.compareBundle(s)
			} else {
				trial.addNewTools(s)
			}
		})
		for i := range changes {
			changes[i].Message = "in the bundle " + s.File + ", " + changes[i].Message
		}
		d.changes = Union(d.changes, changes)
	}
}

func (d *differ) compareBundle(was *Source) {
	if d.matches.Head[was] == nil { // it need not stay committed if a listener has the same tools
		isTwin := func(is *Source) bool { return is.Deployment == lint.Deployed && maps.Equal(is.traits, was.traits) }
		if i := slices.IndexFunc(d.head.Sources, isTwin); i >= 0 {
			d.matches.Head[was] = d.head.Sources[i]
		}
	}
	for _, old := range d.base.servedBy(was) {
		if current := d.sourceInHead(old).tools.named(old.Name, d.head.mayServe); current != nil {
			d.compareTools(old, current)
		} else {
			d.explainLoss(old)
		}
	}
}

// hasAssumedSlug holds for the tool of an unlisted bundle, unless the listener that it has its slug from is renamed.
func (d *differ) hasAssumedSlug(old *mapper.Tool) bool {
	return d.base.sourceOf[old].isUnlistedBundle() && !slices.ContainsFunc(d.base.Sources, func(was *Source) bool {
		is := d.matches.Head[was]
		return !was.isBundle() && was.Slug == old.Origin.Slug && is != nil && is.Slug != was.Slug
	})
}
