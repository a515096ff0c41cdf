package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// explainLoss says what has become of a tool whose name is gone. It only words a loss that is already decided.
func (d *differ) explainLoss(old *mapper.Tool) {
	was, is, label := d.base.sourceOf[old], d.sourceInHead(old), old.Origin.Label()
	current := d.sameOperation(old)
	switch {
	case current != nil && (isNoLongerListed(was, is) || is.Deployment == lint.Presumed && is.Project != d.project):
		d.isCompared[current] = true
		d.addBreaking(old, Removed, label+" is removed: the config does not list "+is.File)
	case current != nil && !d.head.mayServe(current):
		d.isCompared[current] = true
		d.addBreaking(old, Dropped, label+" is now dropped: "+
			cmp.Or(causes(current, mapper.Drop), "it is marked as a calibration probe"))
	case current != nil:
		if !old.Unresolved && !current.Unresolved {
			d.rename(old, current)
		}
		d.compareTools(old, current)
	case is.unreadable != "":
		d.addBreaking(old, Dropped, label+" is now dropped: its document can't be read ("+is.unreadable+")")
	case is.isPartial:
		d.addBreaking(old, Removed,
			"the binding of "+label+" is gone, or can't be read; if a build creates it, build first")
	case is.candidates.find(old.Origin) != nil:
		d.addBreaking(old, OptedOut, label+" is no longer opted in"+d.copiesOf(old))
	case d.isInUnlistedSource(old):
		d.addBreaking(old, Removed, label+" is removed: the config does not list "+was.File)
	case was.IsApp:
		d.addBreaking(old, Removed, label+" is removed from the app "+wording.Quote(was.File))
	default:
		d.addBreaking(old, Removed, label+" is removed"+d.copiesOf(old))
	}
}

// blameOverlay marks breaks that are probably an accident, as when a new generation of the source moves a path.
func (d *differ) blameOverlay(was *Source, changes []Change) {
	is := d.matches.Head[was]
	if is == nil || is.unmatchedActions() <= was.unmatchedActions() {
		return
	}
	count := is.unmatchedActions()
	for i := range changes {
		if c := &changes[i]; c.Breaking {
			c.needsRepair = true
			c.Message += fmt.Sprintf("; %s of the overlay %s nothing, so first correct what xmcplint check shows",
				wording.Count(count, "action"), wording.Plural(count, "matches", "match"))
		}
	}
}

// isInUnlistedSource reports whether a tool is still in its file, although the config now lists another in its place.
func (d *differ) isInUnlistedSource(old *mapper.Tool) bool {
	return slices.ContainsFunc(d.headByName[old.Name], func(current *mapper.Tool) bool {
		is := d.head.sourceOf[current]
		return is.File == old.Origin.File && is.Deployment == lint.MaybeDeployed
	})
}

// copiesOf explains why a tool is lost although another file has its name.
func (d *differ) copiesOf(old *mapper.Tool) string {
	copies := d.candidatesFor(old)
	if len(copies) == 0 || d.base.sourceOf[old].IsUnlistedBundle() {
		return ""
	}
	return "; " + copies[0].Origin.File + " has a tool with this name, but that file may not be on the gateway"
}

// sameOperation returns the head's opted-in operation with the same method and path as a tool of the base, or nil.
func (d *differ) sameOperation(old *mapper.Tool) *mapper.Tool {
	tools := &d.sourceInHead(old).tools
	// Under a repeated key, two operations have the same origin. Then the name tells them apart.
	hasRoute := func(tool *mapper.Tool) bool { return tool.Origin.Route() == old.Origin.Route() }
	return cmp.Or(tools.named(old.Name, hasRoute), tools.find(old.Origin))
}

// rename reports all the tools of a renamed slug as one change.
func (d *differ) rename(old, current *mapper.Tool) {
	from, to := mapper.Sanitize(old.Origin.Slug), mapper.Sanitize(current.Origin.Slug)
	was, is := strings.TrimPrefix(old.Name, from), strings.TrimPrefix(current.Name, to)
	isCut := max(len(old.Name), len(current.Name)) == mapper.MaxNameLength
	differsOnlyInSlug := was == is || isCut && (strings.HasPrefix(was, is) || strings.HasPrefix(is, was))
	if from == to || !differsOnlyInSlug {
		d.addChange(Change{Kind: Renamed, Tool: old.Name, Breaking: true, aliases: []string{current.Name},
			Message: old.Origin.Label() + " is renamed to " + current.Name})
		return
	}
	if d.hasAssumedSlug(old) {
		return
	}
	index, known := d.slugRenames[[3]string{d.project, from, to}]
	if !known {
		index, d.slugRenames[[3]string{d.project, from, to}] = len(d.changes), len(d.changes)
		d.addChange(Change{Kind: SlugRenamed, Tool: from + "_*", Breaking: !d.base.hasGuessedSlug(old),
			aliases: []string{old.Origin.Slug, current.Origin.Slug, to + "_*"}})
	}
	group := &d.changes[index]
	group.Tools = append(group.Tools, old.Name)
	renames := wording.ListOf(group.Tools, func(name string) string {
		return name + " to " + mapper.Sanitize(to+strings.TrimPrefix(name, from))
	})
	group.Message = fmt.Sprintf("the slug %s is now %s, which renames %s: %s", wording.Quote(old.Origin.Slug),
		wording.Quote(current.Origin.Slug), wording.Count(len(group.Tools), "tool"), renames)
	if !group.Breaking {
		group.Kind, group.Message = NotCompared, group.Message+", or an earlier xmcplint guessed the slug"
	}
}
