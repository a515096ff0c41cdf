package contract

import (
	"slices"

	"xmcplint/mapper"
)

const unresolvedAdvice = "compare the running app with xmcplint verify --expect"

// knownPart is what could be read of an unresolved tool. Even its name may be a placeholder that others share.
type knownPart struct{ function, name, input string }

func knownPartOf(tool *mapper.Tool) knownPart {
	return knownPart{tool.Origin.Function, tool.Name, schemaNode(tool).JSON()}
}

// withoutUnchangedUnresolved reports the unresolved tools whose known part is the same, and returns the other tools.
func (d *differ) withoutUnchangedUnresolved(old []*mapper.Tool) []*mapper.Tool {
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
		d.successors[unresolved[part][0]], unresolved[part] = true, unresolved[part][1:]
		d.add(tool, NotCompared, tool.Origin.Label()+" can't be read completely from the source code, "+
			"so it may have changed; "+unresolvedAdvice)
		return true
	})
}
