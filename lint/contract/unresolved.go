package contract

import (
	"cmp"
	"maps"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
)

const unresolvedAdvice = "compare the running app with xmcplint verify --expect"

// knownPart is what could be read of an unresolved tool. Even its name may be a placeholder that others share.
type knownPart struct{ function, name, input string }

func knownPartOf(tool *mapper.Tool) knownPart {
	return knownPart{tool.Origin.Function, tool.Name, schemaNode(tool).JSON()}
}

// withoutUnchangedUnresolved reports what can't be compared because it is unknown, and returns the other tools.
func (d *differ) withoutUnchangedUnresolved(old []*mapper.Tool) []*mapper.Tool {
	d.compareUnseenCode()
	return d.withoutPossiblyRemoved(d.withoutSameKnownPart(old))
}

// withoutSameKnownPart reports the unresolved tools whose known part is the same, and returns the other tools.
func (d *differ) withoutSameKnownPart(old []*mapper.Tool) []*mapper.Tool {
	unresolved := map[knownPart][]*mapper.Tool{}
	for _, tool := range d.current.Listed() {
		if tool.Unresolved {
			part := knownPartOf(tool)
			unresolved[part] = append(unresolved[part], tool)
		}
	}
	return slices.DeleteFunc(old, func(tool *mapper.Tool) bool {
		if !tool.Unresolved {
			return false
		}
		part := knownPartOf(tool)
		if len(unresolved[part]) == 0 {
			return false
		}
		current := unresolved[part][0]
		d.successors[current], unresolved[part] = true, unresolved[part][1:]
		if current.SourceDigest != tool.SourceDigest {
			d.addBreaking(tool, NotCompared, tool.Origin.Label()+" can't be read completely from the source code, and code "+
				"that it may depend on has changed, so this counts as breaking; "+unresolvedAdvice)
			return true
		}
		d.add(tool, NotCompared, tool.Origin.Label()+" can't be read completely from the source code, "+
			"so it may have changed; "+unresolvedAdvice)
		return true
	})
}

// withoutPossiblyRemoved reports the tools that are gone unless an unknown name is theirs, and returns the others.
func (d *differ) withoutPossiblyRemoved(old []*mapper.Tool) []*mapper.Tool {
	unknownNames := map[string]string{}
	for _, tool := range d.current.Listed() {
		if tool.HasUnknownName {
			unknownNames[tool.Origin.File] = tool.Name
		}
	}
	return slices.DeleteFunc(old, func(tool *mapper.Tool) bool {
		unknown, hasUnknown := unknownNames[d.appToday(tool.Origin.File)]
		if !hasUnknown || d.functionNamedLike(tool) != nil || d.successorOf(tool) != nil {
			return false
		}
		d.addBreaking(tool, Removed, tool.Origin.Label()+" may be removed: no tool is known to have its name, but the name "+
			unknown+" can't be resolved; "+unresolvedAdvice)
		return true
	})
}

// compareUnseenCode reports the apps in which a tool that was never found may have changed.
func (d *differ) compareUnseenCode() {
	for _, app := range slices.Sorted(maps.Keys(d.old.SourceDigests)) {
		if was := d.old.SourceDigests[app]; was != d.current.SourceDigests[d.appToday(app)] || was == azure.UnknownDigest {
			d.changes = append(d.changes, Change{Kind: NotCompared, Tool: app, Breaking: true,
				Message: "this app had code that may declare tools but can't be read completely, and it may have changed, " +
					"so this counts as breaking; " + unresolvedAdvice})
		}
	}
	for _, app := range d.current.Unchecked {
		if !slices.Contains(d.old.Unchecked, d.formerSource[lint.SourceID{File: app}].File) && d.current.SourceDigests[app] != "" {
			d.changes = append(d.changes, Change{Kind: NotCompared, Tool: app,
				Message: "this app now has code that may declare tools but can't be read completely; xmcplint check shows it"})
		}
	}
}

// mayHaveBeenUnseen reports whether a tool that the old list lacks may have existed all the same.
func (d *differ) mayHaveBeenUnseen(tool *mapper.Tool) bool {
	app, former := tool.Origin.File, d.formerSource[lint.SourceOf(tool.Origin)].File
	was, wasRead := d.old.SourceDigests[former]
	isSameCode := wasRead && was == d.current.SourceDigests[app] && slices.Contains(d.current.Unchecked, app)
	return slices.Contains(d.old.Unchecked, cmp.Or(former, app)) && !isSameCode
}
