package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"xmcplint/lint/bundle"
	"xmcplint/lint/contract/internal/accept"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// compareTools compares a tool with what it has become, under the same name or another.
func (d *differ) compareTools(old, current *mapper.Tool) {
	d.isCompared[current] = true
	first := len(d.changes)
	if old.Unresolved || current.Unresolved {
		d.addUndecided(d.base.sourceOf[old], Change{Kind: NotCompared, Tool: old.Name,
			Message: "its declaration has changed, and can't be read completely from the source code"})
	} else {
		d.compareResolved(old, current)
	}
	for i := first; i < len(d.changes) && old.Name != current.Name; i++ {
		d.changes[i].aliases = []string{current.Name}
	}
}

func (d *differ) compareResolved(old, current *mapper.Tool) {
	inputChanges := d.inputs.compare(old, current)
	handlerChange := describeHandlerChange(old, current)
	if old.Name == current.Name {
		d.compareOrigins(old, current, handlerChange == "" && !slices.ContainsFunc(inputChanges, Change.Fails))
	}
	if handlerChange != "" {
		d.addBreaking(old, HandlerChanged, handlerChange)
	}
	if old.Description != current.Description {
		d.add(old, DescriptionChanged, describeNewText("its description", old.Description, current.Description))
	}
	d.compareVisibility(old, current)
	d.compareDoubts(old, current)
	for _, change := range inputChanges {
		change.Tool = old.Name
		if change.Kind == Kind(accept.Added) && d.base.hides(old, change.argument) {
			change.Kind, change.Breaking = Unhidden, true
			change.Message = "agents can now send the argument " + wording.Quote(change.argument) + ", which the overlay hid"
		}
		if change.Breaking && d.mayLackArgument(old, current, change.argument) {
			change = Change{Kind: NotCompared, Tool: old.Name, Message: change.Message + orNotSaved}
		}
		d.addChange(change)
	}
}

// hides reports whether the overlay removes an argument, given by its path, from a tool.
func (l *List) hides(tool *mapper.Tool, argument string) bool {
	return slices.ContainsFunc(l.hiddenIn(l.sourceOf[tool]), func(h bundle.HiddenArgument) bool {
		return h.Covers(tool.Origin.Method, tool.Origin.Path, argument)
	})
}

func describeNewText(what, was, is string) string {
	was, is = wording.QuoteDifference(was, is)
	return what + " is now " + is + ", and was " + was
}

// describeHandlerChange returns "" if the handler is the same, or if the old one is unknown.
func describeHandlerChange(old, current *mapper.Tool) string {
	switch was, is := old.Handler, current.Handler; {
	case old.Origin.Kind != mapper.ListenerOperation:
	case was.Name != is.Name:
		return fmt.Sprintf("it now runs the handler %s, not %s", wording.Quote(is.Name), wording.Quote(was.Name))
	case !strings.EqualFold(was.WorkflowSpaceID, is.WorkflowSpaceID):
		return "its handler is now in another workflow space"
	}
	return ""
}

// compareOrigins judges a name that leads somewhere else. servesOldCalls says that the handler and input still fit.
func (d *differ) compareOrigins(old, current *mapper.Tool, servesOldCalls bool) {
	was, is := old.Origin, current.Origin
	if was.Kind == mapper.Served {
		return
	}
	if was.Route() == is.Route() {
		if was.Version != is.Version {
			d.add(old, Moved, fmt.Sprintf("its listener's version is now %s, not %s", is.Version, was.Version))
		}
		return
	}
	// If the old operation still exists, it has not moved: another has taken its name.
	source := d.sourceInHead(old)
	isTakenOver := cmp.Or(source.tools.find(was), source.candidates.find(was)) != nil
	if was.Kind == mapper.ListenerOperation && was.Method == is.Method && servesOldCalls && !isTakenOver {
		d.add(old, Moved, fmt.Sprintf("it has moved from %s to %s", describe(was, is), describe(is, was)))
	} else {
		d.addBreaking(old, OperationChanged, fmt.Sprintf("the name now leads to %s, not %s", describe(is, was), describe(was, is)))
	}
}

// describe names an operation. It also names the listener if that of the other operation is different.
func describe(o, other mapper.Origin) string {
	if o.Kind != mapper.ListenerOperation || o.Slug == other.Slug && o.Version == other.Version {
		return o.Label()
	}
	return fmt.Sprintf("%s of %s %s", o.Label(), o.Slug, o.Version)
}

// causes lists a tool's reasons that have an effect.
func causes(tool *mapper.Tool, effect mapper.Effect) string {
	return causesOf(slices.DeleteFunc(slices.Clone(tool.Reasons), func(r *mapper.Reason) bool { return r.Effect != effect }))
}

// causesOf has each wording once.
func causesOf(reasons []*mapper.Reason) string {
	var texts []string
	seen := map[string]bool{}
	for _, reason := range reasons {
		if !seen[reason.Cause] {
			seen[reason.Cause], texts = true, append(texts, reason.Cause+" ("+string(reason.Code)+")")
		}
	}
	return wording.List(texts)
}
