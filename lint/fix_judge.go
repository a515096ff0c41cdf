package lint

import (
	"cmp"
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
)

// judge compares the result of some fixes with the listener before them.
type judge struct {
	before    examined
	listeners []judgedListener
}

// judgedListener is one of the listeners that have the file, with its tools before the fixes.
type judgedListener struct {
	slug, version string
	// tools are by the labels of their operations.
	tools map[string]*mapper.Tool
	// isReserved reports whether a name belongs to a tool of a later listener.
	isReserved func(name string) bool
}

// operationSet holds labels such as "GET /orders".
type operationSet map[string]bool

func (f fixer) newJudge(before examined) judge {
	j := judge{before: before}
	add := func(file File, isReserved func(string) bool) {
		l := judgedListener{slug: file.Slug, version: file.Version, isReserved: isReserved}
		l.tools = l.toolsOf(before.mapped, nil)
		j.listeners = append(j.listeners, l)
	}
	n := f.file.neighbours
	if n == nil {
		add(f.file, func(string) bool { return false })
		return j
	}
	for _, entry := range n.entries {
		add(f.run.file(entry), func(name string) bool { return n.isReserved(name, entry) })
	}
	return j
}

// toolsOf returns the tools that a document has under this listener's slug, by the labels that they had before the fixes.
func (l judgedListener) toolsOf(mapped *mapper.MappedListener, moves operationMoves) map[string]*mapper.Tool {
	if mapped.Slug != l.slug || mapped.Version != l.version {
		mapped = mapper.MapDocument(mapped.Document, l.slug, l.version, mapper.Options{Profile: mapped.Profile})
	}
	tools := map[string]*mapper.Tool{}
	for _, tool := range mapper.Settle([]*mapper.MappedListener{mapped}).Tools() {
		tools[moves.formerLabel(tool.Origin)] = tool
	}
	return tools
}

// verdict says whether the fixes may be kept. If not, it names the operations whose fixes are to blame, where it can.
func (j judge) verdict(after examined, groups []fixGroup) (blamed operationSet, isAccepted bool) {
	if !j.areExact(after.sources, groups) || j.isWorse(after, groups) {
		return nil, false
	}
	safe := !slices.ContainsFunc(groups, func(g fixGroup) bool { return !g.fix().IsSafe() })
	blamed, moves := operationSet{}, movedPaths(j.before.mapped, after.mapped)
	for _, l := range j.listeners {
		l.blameForTools(blamed, l.toolsOf(after.mapped, moves), safe)
	}
	j.blameForFindings(blamed, after, slices.Concat(groups...), safe)
	return blamed, len(blamed) == 0
}

// areExact reports whether each edited file can be read, and differs by exactly the changes that were meant.
func (j judge) areExact(after sources, groups []fixGroup) bool {
	for name, groups := range byFile(groups) {
		changes := make([]*edit.Change, len(groups))
		for i, group := range groups {
			changes[i] = group.fix().change
		}
		// With a typo, the old tree is not what the author meant, so there is nothing to compare with.
		edited := after.named(name)
		if edited.Err != nil || !groups[0].fix().undoesTypo && edit.Verify(j.before.sources.named(name), changes, edited) != nil {
			return false
		}
	}
	return true
}

// isWorse looks at the listener as a whole. A correction makes NSwag read more, and so may uncover faults.
func (j judge) isWorse(after examined, groups []fixGroup) bool {
	old, current := j.before.mapped, after.mapped
	mayUncover := !old.Loads() && !slices.ContainsFunc(groups, func(g fixGroup) bool { return g.fix().Kind != Correction })
	switch {
	case len(after.failures) > len(j.before.failures):
		return true
	case old.Document.Err != nil: // another part of a bundle may have a problem of its own
		return after.listener.NotOpenAPI
	case current.Document.Err != nil, after.unmatched > j.before.unmatched:
		return true
	}
	return !mayUncover && (len(current.Model.Faults) > len(old.Model.Faults) || len(current.Declared) < len(old.Declared))
}

// blameForTools refuses a fix that loses a tool or takes another's name, and a safe fix that changes any tool.
func (l judgedListener) blameForTools(blamed operationSet, tools map[string]*mapper.Tool, safe bool) {
	hadName, holders := map[string]bool{}, map[string]string{}
	for _, old := range l.tools {
		hadName[old.Name] = true
	}
	for operation, tool := range tools {
		holders[tool.Name] = operation
		if !hadName[tool.Name] && l.isReserved(tool.Name) || safe && l.tools[operation] == nil {
			blamed[operation] = true
		}
	}
	same := map[[2]*mapper.Schema]bool{}
	isUnchanged := func(old, tool *mapper.Tool) bool {
		return tool.Name == old.Name && tool.Description == old.Description && equalSchemas(old.Input, tool.Input, same)
	}
	for operation, old := range l.tools {
		if tool := tools[operation]; tool == nil {
			blamed[cmp.Or(holders[old.Name], operation)] = true
		} else if safe && !isUnchanged(old, tool) {
			blamed[operation] = true
		}
	}
}

// equalSchemas compares each pair of schemas once, however many tools share them.
func equalSchemas(a, b *mapper.Schema, same map[[2]*mapper.Schema]bool) bool {
	if a == nil || b == nil {
		return a == b
	}
	if same[[2]*mapper.Schema{a, b}] {
		return true
	}
	own := func(s mapper.Schema) string {
		s.Items, s.Properties = nil, nil
		return string(s.AppendJSON(nil))
	}
	equal := own(*a) == own(*b) && equalSchemas(a.Items, b.Items, same) &&
		slices.EqualFunc(a.Properties, b.Properties, func(p, q mapper.Property) bool {
			return p.Name == q.Name && equalSchemas(p.Schema, q.Schema, same)
		})
	same[[2]*mapper.Schema{a, b}] = equal
	return equal
}

// blameForFindings refuses a fix that leaves its finding, since it would be applied again on every run. It also
// refuses a safe fix that adds one. The other kinds make the gateway read more, and so uncover what was there before.
func (j judge) blameForFindings(blamed operationSet, after examined, fixed []*Finding, safe bool) {
	allowed, wasFixed := tallyOf(leaves(j.before.findings...)), tallyOf(leaves(fixed...))
	for key, count := range tallyOf(leaves(after.findings...)) {
		if count > allowed[key]-wasFixed[key] && (safe || wasFixed[key] > 0) {
			blamed[key.Operation] = true // for a finding without operations, this matches no fix
		}
	}
}
