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

// explainLoss says what has become of a tool whose name is gone.
func (d *differ) explainLoss(old *mapper.Tool) {
	origin, label := old.Origin, old.Origin.Label()
	current := d.successorOf(old)
	switch syntaxError, isUnreadable := d.current.Unreadable[d.whereToday(origin).File]; {
	case origin.Kind == mapper.Served:
		d.addBreaking(old, Removed, "it is gone")
	case current != nil && d.isNoLongerListed(old, current):
		d.successors[current] = true
		d.addBreaking(old, Removed, label+" is removed: the config does not list "+current.Origin.File)
	case current != nil && !d.current.mayServe(current):
		d.successors[current] = true
		d.addBreaking(old, Dropped, label+" is now dropped: "+
			cmp.Or(causes(current, mapper.Drop), "it is marked as a calibration probe"))
	case current != nil:
		if !old.Unresolved && !current.Unresolved {
			d.rename(old, current)
		}
		d.compareTools(old, current)
	case isUnreadable:
		d.addBreaking(old, Dropped, label+" is now dropped: its document can't be read ("+syntaxError+")")
	case slices.Contains(d.current.Unchecked, origin.File):
		d.addBreaking(old, Removed,
			"the binding of "+label+" is gone, or can't be read; if a build creates it, build first")
	case origin.Kind == mapper.Function && d.functions[nameOf(old)] != nil:
		d.addBreaking(old, Removed, label+" is removed: the config does not list "+origin.File)
	case origin.Kind == mapper.Function:
		d.addBreaking(old, Removed, label+" is removed from the app "+wording.Quote(origin.File))
	case d.candidates.find(d.whereToday(origin)) != nil:
		d.addBreaking(old, OptedOut, label+" is no longer opted in"+d.copiesOf(old))
	default:
		d.addBreaking(old, Removed, label+" is removed"+d.copiesOf(old))
	}
}

// copiesOf explains why a tool is lost although another file has its name.
func (d *differ) copiesOf(old *mapper.Tool) string {
	copies := d.contenders[old.Name]
	if len(copies) == 0 || old.Origin.Kind != mapper.ListenerOperation {
		return ""
	}
	return "; " + copies[0].Origin.File + " has a tool with this name, but that file may not be on the gateway"
}

// successorOf returns the opted-in operation that an old tool has become, or nil.
func (d *differ) successorOf(old *mapper.Tool) *mapper.Tool {
	origin := d.whereToday(old.Origin)
	// Under a repeated key, two operations have the same origin. Then the name tells them apart.
	dropped := d.droppedByName[nameInSource{lint.SourceOf(origin), old.Name}]
	if dropped != nil && lint.Route(dropped.Origin) == lint.Route(origin) {
		return dropped
	}
	if _, sourceRemains := d.sourceToday[lint.SourceOf(old.Origin)]; sourceRemains {
		return d.optedIn.find(origin)
	}
	// A guessed slug changes together with the file's name.
	return d.inNewListeners[[2]string{lint.Route(origin), old.Handler.Name}]
}

// rename reports all the tools of a renamed slug as one change.
func (d *differ) rename(old, current *mapper.Tool) {
	from, to := mapper.Sanitize(old.Origin.Slug), mapper.Sanitize(current.Origin.Slug)
	was, is := strings.TrimPrefix(old.Name, from), strings.TrimPrefix(current.Name, to)
	isCut := max(len(old.Name), len(current.Name)) == mapper.MaxNameLength
	differsOnlyInSlug := was == is || isCut && (strings.HasPrefix(was, is) || strings.HasPrefix(is, was))
	if from == to || !differsOnlyInSlug {
		d.changes = append(d.changes, Change{Kind: Renamed, Tool: old.Name, Breaking: true, aliases: []string{current.Name},
			Message: old.Origin.Label() + " is renamed to " + current.Name})
		return
	}
	index, known := d.slugRenames[[2]string{from, to}]
	if !known {
		index, d.slugRenames[[2]string{from, to}] = len(d.changes), len(d.changes)
		d.changes = append(d.changes, Change{Kind: SlugRenamed, Tool: from + "_*", Breaking: true,
			aliases: []string{old.Origin.Slug, current.Origin.Slug, to + "_*"}})
	}
	group := &d.changes[index]
	group.Tools = append(group.Tools, old.Name)
	renames := wording.ListOf(group.Tools, func(name string) string {
		return name + " to " + mapper.Sanitize(to+strings.TrimPrefix(name, from))
	})
	group.Message = fmt.Sprintf("the slug %s is now %s, which renames %s: %s", wording.Quote(old.Origin.Slug),
		wording.Quote(current.Origin.Slug), wording.Count(len(group.Tools), "tool"), renames)
}
