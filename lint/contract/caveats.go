package contract

import (
	"fmt"
	"maps"
	"slices"

	"xmcplint/mapper"
	"xmcplint/mapper/wording"
)

// Caveats collects what comparisons can't see. The zero value has none.
type Caveats struct {
	unchecked, unreadable, remote []string
	hasOnlyPreviews, lacksApps    bool
}

// Add records what [Diff] can't see of two lists.
func (c *Caveats) Add(old, current *List) {
	c.unchecked = slices.Concat(c.unchecked, old.Unchecked, current.Unchecked)
	c.unreadable = slices.AppendSeq(c.unreadable, maps.Keys(current.Unreadable))
	for _, tool := range current.Listed() {
		if slices.ContainsFunc(tool.Reasons, isRemoteRef) {
			c.remote = append(c.remote, tool.Name)
		}
	}
	c.lacksApps = c.lacksApps || len(current.apps) > 0 && slices.ContainsFunc(old.Listed(), func(tool *mapper.Tool) bool {
		return tool.Origin.Kind != mapper.ListenerOperation && !old.recordsAppOf(tool)
	})
	// That is so for a snapshot of format 1, and for a gateway's own list.
	isOnlyPreview := func(tool *mapper.Tool) bool {
		_, hasCall := old.calls[tool]
		return tool.Origin.Kind != mapper.Function && !hasCall
	}
	c.hasOnlyPreviews = c.hasOnlyPreviews || len(current.calls) > 0 && slices.ContainsFunc(old.Listed(), isOnlyPreview)
}

func isRemoteRef(reason *mapper.Reason) bool {
	details, isUnfollowed := reason.Details.(mapper.UnfollowedRef)
	return isUnfollowed && details.Obstacle == mapper.RemoteTarget
}

// Sentences returns one for each kind of caveat. The base is the name of the old side.
func (c *Caveats) Sentences(base string) []string {
	var sentences []string
	mention := func(names []string, format string) {
		if len(names) > 0 {
			sentences = append(sentences, fmt.Sprintf(format, wording.List(slices.Compact(slices.Sorted(slices.Values(names))))))
		}
	}
	mention(c.unchecked,
		"The tools of %s are not checked offline in full, so some may not be compared; use xmcplint verify --expect.")
	mention(c.unreadable, "The tools in %s were not compared, because the text or a part can't be read; xmcplint check says why.")
	mention(c.remote, "A part of the input of %s is behind a remote $ref, and is not compared.")
	if c.lacksApps {
		sentences = append(sentences, base+" is from a server or from an earlier xmcplint, so host.json is not compared, "+
			"and a tool whose code can't be read completely may count as changed although it is not; "+
			"save a new snapshot with xmcplint tools --format json.")
	}
	if c.hasOnlyPreviews {
		sentences = append(sentences, base+" holds only previews of the inputs, so null, branches, const, "+
			"additionalProperties and required headers are not compared; "+
			"save a new snapshot with xmcplint tools --format json.")
	}
	return sentences
}
