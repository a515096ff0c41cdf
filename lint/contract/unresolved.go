package contract

import (
	"slices"

	"xmcplint/mapper"
	"xmcplint/mapper/azure"
)

// This file compares the Functions tools and apps whose source code can't be read completely.

const unresolvedAdvice = "compare the running app with xmcplint verify --expect"

// accountForUnresolved reports whether the head has an unresolved tool whose known part is the same.
// Even its name may be a placeholder that others share.
func (d *differ) accountForUnresolved(old *mapper.Tool) bool {
	current := d.sourceInHead(old).tools.named(old.Name, func(tool *mapper.Tool) bool {
		return tool.Unresolved && !d.isCompared[tool] && d.head.mayServe(tool) &&
			tool.Origin.Function == old.Origin.Function && schemaNode(tool).JSON() == schemaNode(old).JSON()
	})
	if current == nil {
		return false
	}
	d.isCompared[current] = true
	cause := old.Origin.Label() + " can't be read completely from the source code, "
	if current.SourceDigest != old.SourceDigest {
		d.addUndecided(d.base.sourceOf[old], Change{Kind: NotCompared, Tool: old.Name, Message: cause + "and code that it may depend on has changed"})
	} else {
		d.add(old, NotCompared, cause+"so it may have changed; "+unresolvedAdvice)
	}
	return true
}

// accountForUnknownName reports a tool that is gone unless an unknown name is its own, and whether that is the case.
func (d *differ) accountForUnknownName(old *mapper.Tool) bool {
	listed := mapper.Listed(d.sourceInHead(old).tools.all)
	i := slices.IndexFunc(listed, func(tool *mapper.Tool) bool { return tool.HasUnknownName })
	if i < 0 || d.sameOperation(old) != nil {
		return false
	}
	d.addUndecided(d.base.sourceOf[old], Change{Kind: Removed, Tool: old.Name, Message: old.Origin.Label() +
		" may be removed: no tool is known to have its name, but the name " + listed[i].Name + " can't be resolved"})
	return true
}

// compareUnseenCode reports an app in which a tool that was never found may have changed.
func (d *differ) compareUnseenCode(was, is *Source) {
	if was.digest != "" && (was.digest != is.digest || was.digest == azure.UnknownDigest) {
		d.addUndecided(was, Change{Kind: NotCompared, Tool: was.File,
			Message: "this app had code that may declare tools but can't be read completely, and it may have changed"})
	}
}

// mayHaveHadUnseenTools reports whether the tools that the base lacks may have existed all the same.
func mayHaveHadUnseenTools(was, is *Source) bool {
	isSameCode := was.digest != "" && was.digest == is.digest && is.isPartial
	return was.isPartial && !isSameCode
}

// addUndecided adds a change that is breaking because we can't tell. The first snapshots of apps come from
// another reader of source code, so against those it is only a warning.
func (d *differ) addUndecided(was *Source, change Change) {
	change.Breaking = !was.IsApp || was.settings != nil
	if change.Breaking {
		change.Message += ", so this counts as breaking"
	} else {
		change.Kind, change.Message = NotCompared, change.Message+", or an earlier xmcplint read it in another way"
	}
	change.Message += "; " + unresolvedAdvice
	d.addChange(change)
}
