package lint

import (
	"cmp"
	"slices"
	"strings"

	"xmcplint/mapper"
)

// formerNames follows the listeners whose file has moved, by their slug and version.
// Separate projects may share both, and then the most similar path is the one.
func (r *Result) formerNames(earlier *Result) map[string]string {
	now, then := r.sources(), earlier.sources()
	gone := map[[2]string][]string{}
	for _, old := range earlier.Listeners {
		if _, exists := now[old.File]; !exists {
			key := [2]string{old.Slug, old.Version}
			gone[key] = append(gone[key], old.File)
		}
	}
	names := map[string]string{}
	for _, l := range r.Listeners {
		key := [2]string{l.Slug, l.Version}
		if _, existed := then[l.File]; existed || len(gone[key]) == 0 {
			continue
		}
		bySimilarity := func(a, b string) int { return sharedSegments(a, l.File) - sharedSegments(b, l.File) }
		former := slices.MaxFunc(gone[key], bySimilarity)
		names[l.File] = former
		gone[key] = slices.DeleteFunc(gone[key], func(file string) bool { return file == former })
	}
	return names
}

func sharedSegments(a, b string) (count int) {
	others := strings.Split(b, "/")
	for segment := range strings.SplitSeq(a, "/") {
		if slices.Contains(others, segment) {
			count++
		}
	}
	return count
}

// operationMoves has the earlier label of each operation whose path has changed, by its label today.
type operationMoves map[string]string

func (m operationMoves) formerLabel(origin mapper.Origin) string {
	label := origin.Label()
	return cmp.Or(m[label], label)
}

// movesBetween pairs a new operation with one that is gone, if they have the same
// method and tool name, or if their paths differ only in the names of placeholders.
func movesBetween(old, current []*Tool) operationMoves {
	gone, added := toolsOnlyIn(old, current), toolsOnlyIn(current, old)
	moves, isPaired := operationMoves{}, map[*Tool]bool{}
	byName := func(tool *Tool) string { return tool.Origin.Method + " " + tool.Name }
	byRoute := func(tool *Tool) string { return Route(tool.Origin) }
	for _, keyOf := range []func(*Tool) string{byRoute, byName} {
		unpaired := map[string]*Tool{}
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

func toolsOnlyIn(these, others []*Tool) []*Tool {
	labels := make(map[string]bool, len(others))
	for _, tool := range others {
		labels[tool.Origin.Label()] = true
	}
	return slices.DeleteFunc(slices.Clone(these), func(tool *Tool) bool { return labels[tool.Origin.Label()] })
}

// Route identifies an operation or function within its file. It leaves out the names of
// a path's placeholders, because those are arguments.
func Route(o mapper.Origin) string {
	parts := strings.Split(o.Path, "{")
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = strings.Cut(parts[i], "}")
	}
	return o.Method + " " + strings.Join(parts, "{}") + o.Function
}
