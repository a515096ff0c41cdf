package since

import (
	"cmp"
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
)

// operationMoves has the earlier label of each operation whose path has changed, by its label in the head.
type operationMoves map[string]string

func (m operationMoves) formerLabel(origin mapper.Origin) string {
	label := origin.Label()
	return cmp.Or(m[label], label)
}

// movesBetween pairs a new operation with one that is gone, if they have the same
// method and tool name, or if their paths differ only in the names of placeholders.
func movesBetween(base, head []*lint.Tool) operationMoves {
	gone, added := toolsOnlyIn(base, head), toolsOnlyIn(head, base)
	moves, isPaired := operationMoves{}, map[*lint.Tool]bool{}
	byName := func(tool *lint.Tool) string { return tool.Origin.Method + " " + tool.Name }
	byRoute := func(tool *lint.Tool) string { return tool.Origin.Route() }
	for _, keyOf := range []func(*lint.Tool) string{byRoute, byName} {
		unpaired := map[string]*lint.Tool{}
		for _, tool := range gone {
			if !isPaired[tool] {
				unpaired[keyOf(tool)] = tool
			}
		}
		for _, tool := range added {
			former := unpaired[keyOf(tool)]
			if former != nil && !isPaired[former] && !isPaired[tool] {
				moves[tool.Origin.Label()], isPaired[former], isPaired[tool] = former.Origin.Label(), true, true
			}
		}
	}
	return moves
}

func toolsOnlyIn(these, others []*lint.Tool) []*lint.Tool {
	labels := make(map[string]bool, len(others))
	for _, tool := range others {
		labels[tool.Origin.Label()] = true
	}
	return slices.DeleteFunc(slices.Clone(these), func(tool *lint.Tool) bool { return labels[tool.Origin.Label()] })
}
