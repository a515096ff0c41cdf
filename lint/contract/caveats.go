package contract

import (
	"fmt"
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
func (c *Caveats) Add(base, head *List) {
	c.unchecked = slices.Concat(c.unchecked, base.filesWhere(isPartial), head.filesWhere(isPartial))
	c.unreadable = append(c.unreadable, head.filesWhere(isUnreadable)...)
	for _, tool := range head.Listed() {
		if slices.ContainsFunc(tool.Reasons, isRemoteRef) {
			c.remote = append(c.remote, tool.Name)
		}
	}
	hasApps := slices.ContainsFunc(head.Sources, func(s *Source) bool { return s.IsApp })
	for _, tool := range base.Listed() {
		_, hasCall := base.calls[tool]
		c.lacksApps = c.lacksApps || hasApps && tool.Origin.Kind != mapper.ListenerOperation && base.sourceOf[tool].settings == nil
		// That is so for a snapshot of format 1, and for a gateway's own list.
		c.hasOnlyPreviews = c.hasOnlyPreviews || len(head.calls) > 0 && tool.Origin.Kind != mapper.Function && !hasCall
	}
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
			"and a tool whose code can't be read completely may count as changed although it is not.")
	}
	if c.hasOnlyPreviews {
		sentences = append(sentences, base+" holds only previews of the inputs, so null, branches, const, "+
			"additionalProperties and required headers are not compared.")
	}
	return sentences
}
