package contract

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// Diff returns what changes for agents between two lists of one project. It has one rule: each tool that the old
// list deploys must still be served, by every listener that could win its name. If that can't be told, the change is
// breaking too. A file that isn't deployed never replaces one that is.
func Diff(old, current *List) []Change {
	d := newDiffer(old, current)
	for _, tool := range d.withoutUnchangedUnresolved(old.servable(old.Tools)) {
		if tool.Origin.Kind == mapper.Function {
			d.accountForFunction(tool)
		} else {
			d.accountFor(tool)
		}
	}
	for _, tool := range old.servable(old.background) {
		d.compareWithNewRivals(tool)
	}
	d.compareAppSettings()
	d.addUnknownListeners()
	d.addNewTools()
	// Several old listeners may have had a name, and each was compared with the same new one.
	wasSeen := map[[3]string]bool{}
	return slices.DeleteFunc(d.changes, func(c Change) bool {
		key := [3]string{string(c.Kind), c.Tool, c.Message}
		isRepeated := wasSeen[key] && d.oldContenders[c.Tool] > 1
		wasSeen[key] = true
		return isRepeated
	})
}

type differ struct {
	*pairing
	changes []Change
	inputs  inputComparer
	// successors are the current tools that an old one has become, or was compared with.
	successors map[*mapper.Tool]bool
	// slugRenames has the index of the change for each pair of an old and a new slug.
	slugRenames map[[2]string]int
}

func newDiffer(old, current *List) *differ {
	return &differ{
		pairing: newPairing(old, current), inputs: newInputComparer(old, current),
		successors: map[*mapper.Tool]bool{}, slugRenames: map[[2]string]int{},
	}
}

// accountFor applies the rule of [Diff] to a tool of the gateway, or of a server's list.
func (d *differ) accountFor(old *mapper.Tool) {
	contenders := d.contenders[old.Name]
	if !slices.ContainsFunc(contenders, func(current *mapper.Tool) bool { return d.canReplace(current, old) }) {
		d.accountForMissing(old)
		return
	}
	d.checkAlternatives(old)
	own := slices.IndexFunc(contenders, func(current *mapper.Tool) bool { return d.isInSameSource(old, current) })
	if own >= 0 && d.canReplace(contenders[own], old) {
		d.compareContender(old, contenders[own])
		d.compareWithNewRivals(old)
		return
	}
	for _, current := range contenders {
		d.compareContender(old, current)
	}
}

func (d *differ) accountForMissing(old *mapper.Tool) {
	switch function := d.functionNamedLike(old); {
	case old.Origin.Kind != mapper.Served:
		d.inListener(old.Name, old.Origin, func() { d.explainLoss(old) })
	case function != nil:
		d.compareTools(old, function)
	case len(d.current.Unchecked) == 0: // otherwise only the running app could show it
		d.explainLoss(old)
	}
}

func (d *differ) accountForFunction(old *mapper.Tool) {
	if current := d.functionNamedLike(old); current != nil {
		d.checkAlternatives(old)
		d.compareTools(old, current)
	} else {
		d.explainLoss(old)
	}
}

func (d *differ) checkAlternatives(old *mapper.Tool) {
	if other := d.alternativeWithout(old); other != "" {
		d.addBreaking(old, Removed, old.Origin.Label()+" may be removed: "+old.Origin.File+" may have moved to "+other+
			", which does not have it; list what is deployed in the config")
	}
}

// compareWithNewRivals looks at the listeners that could not win a tool's name before, but can now.
func (d *differ) compareWithNewRivals(old *mapper.Tool) {
	for _, rival := range d.contenders[old.Name] {
		if old.Origin.Kind != mapper.ListenerOperation || d.isInSameSource(old, rival) || !d.isNewRival(rival) {
			continue
		}
		first := len(d.changes)
		d.compareContender(old, rival)
		d.changes = append(d.changes[:first], slices.DeleteFunc(d.changes[first:], func(c Change) bool { return !c.Breaking })...)
		if len(d.changes) == first {
			d.add(old, NameShared, listenerName(rival.Origin)+" now has a tool with this name too, and the gateway may keep either")
		}
	}
}

func (d *differ) compareContender(old, current *mapper.Tool) {
	d.inListener(old.Name, current.Origin, func() { d.compareTools(old, current) })
}

// inListener says which listener some changes are in, if several could win the tool's name.
func (d *differ) inListener(name string, origin mapper.Origin, addChanges func()) {
	first := len(d.changes)
	addChanges()
	if len(d.contenders[name]) < 2 && d.oldContenders[name] < 2 {
		return
	}
	for i := first; i < len(d.changes); i++ {
		d.changes[i].Message = "in " + listenerName(origin) + ", which could win this name, " + d.changes[i].Message
	}
}

func listenerName(o mapper.Origin) string { return o.Slug + " " + o.Version + " (" + o.File + ")" }

func (d *differ) add(tool *mapper.Tool, kind Kind, message string) {
	d.changes = append(d.changes, Change{Kind: kind, Tool: tool.Name, Message: message})
}

func (d *differ) addBreaking(tool *mapper.Tool, kind Kind, message string) {
	d.changes = append(d.changes, Change{Kind: kind, Tool: tool.Name, Breaking: true, Message: message})
}

func (d *differ) addNewTools() {
	// A server's list doesn't say what was dropped.
	knowsDropped := !slices.ContainsFunc(d.old.Tools, func(t *mapper.Tool) bool { return t.Origin.Kind == mapper.Served })
	var oldDropped []*mapper.Tool
	wasDropped := map[nameInSource]bool{}
	for _, tool := range slices.Concat(d.old.dropped, d.old.Tools) {
		if tool.Verdict != mapper.Published && tool.Verdict != mapper.Uncertain {
			origin := d.whereToday(tool.Origin)
			oldDropped = append(oldDropped, &mapper.Tool{Origin: origin})
			wasDropped[nameInSource{lint.SourceOf(origin), tool.Name}] = true
		}
	}
	droppedBefore := indexOperations(oldDropped)
	for _, tool := range d.current.Tools {
		label := tool.Origin.Label()
		switch {
		case d.successors[tool], d.mayHaveBeenUnseen(tool), !d.current.isMeantForAgents(tool):
		case tool.Verdict == mapper.Published:
			d.add(tool, Added, "new tool, "+label+": "+wording.Quote(tool.Description))
		case tool.Verdict == mapper.Uncertain:
			d.add(tool, Added, "new tool, "+label+" (uncertain): "+wording.Quote(tool.Description))
		case knowsDropped && !wasDropped[nameOf(tool)] && droppedBefore.find(tool.Origin) == nil:
			d.add(tool, NeverPublished, label+" is meant to be a new tool, but is dropped: "+causes(tool, mapper.Drop))
		}
	}
}
