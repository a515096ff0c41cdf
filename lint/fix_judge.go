package lint

import (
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
	tools         map[mapper.Origin]*mapper.Tool
	// isReserved reports whether a name belongs to a tool of a later listener.
	isReserved func(name string) bool
}

// operationSet holds labels such as "GET /orders".
type operationSet map[string]bool

func (f fixer) newJudge(before examined) judge {
	j := judge{before: before}
	add := func(file File, isReserved func(string) bool) {
		l := judgedListener{slug: file.Slug, version: file.Version, isReserved: isReserved}
		l.tools = l.toolsOf(before.mapped)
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

// toolsOf returns the tools that a document has under this listener's slug.
func (l judgedListener) toolsOf(mapped *mapper.MappedListener) map[mapper.Origin]*mapper.Tool {
	if mapped.Slug != l.slug || mapped.Version != l.version {
		mapped = mapper.MapDocument(mapped.Document, l.slug, l.version, mapper.Options{Profile: mapped.Profile})
	}
	tools := map[mapper.Origin]*mapper.Tool{}
	for _, tool := range mapper.Settle([]*mapper.MappedListener{mapped}).Tools() {
		tools[tool.Origin] = tool
	}
	return tools
}

// verdict says whether the fixes may be kept. If not, it names the operations whose fixes are to blame, where it can.
func (j judge) verdict(after examined, groups []fixGroup) (blamed operationSet, isAccepted bool) {
	safe := true
	changes := make([]*edit.Change, len(groups))
	for i, group := range groups {
		changes[i], safe = group.fix().change, safe && group.fix().IsSafe()
	}
	old, current := j.before.mapped, after.mapped
	if current.Document.Err != nil || len(after.failures) > len(j.before.failures) {
		return nil, false
	}
	// A typo has hidden a part of the tree, and any faults in that part.
	if !groups[0].fix().undoesTypo && (edit.Verify(old.Document, changes, current.Document) != nil ||
		len(current.Model.Faults) > len(old.Model.Faults) || len(current.Declared) < len(old.Declared)) {
		return nil, false
	}
	blamed = operationSet{}
	for _, l := range j.listeners {
		l.blameForTools(blamed, l.toolsOf(current), safe)
	}
	j.blameForFindings(blamed, after, slices.Concat(groups...), safe)
	return blamed, len(blamed) == 0
}

// blameForTools refuses a fix that loses a tool or takes another's name, and a safe fix that changes any tool.
func (l judgedListener) blameForTools(blamed operationSet, tools map[mapper.Origin]*mapper.Tool, safe bool) {
	hadName, holders := map[string]bool{}, map[string]*mapper.Tool{}
	for _, old := range l.tools {
		hadName[old.Name] = true
	}
	for origin, tool := range tools {
		holders[tool.Name] = tool
		if !hadName[tool.Name] && l.isReserved(tool.Name) || safe && l.tools[origin] == nil {
			blamed[origin.Label()] = true
		}
	}
	same := map[[2]*mapper.Schema]bool{}
	isUnchanged := func(old, tool *mapper.Tool) bool {
		return tool.Name == old.Name && tool.Description == old.Description && equalSchemas(old.Input, tool.Input, same)
	}
	for origin, old := range l.tools {
		switch tool, holder := tools[origin], holders[old.Name]; {
		case tool == nil && holder != nil:
			blamed[holder.Origin.Label()] = true
		case tool == nil, safe && !isUnchanged(old, tool):
			blamed[origin.Label()] = true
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
	allowed, wasFixed := tallyOf(j.before.findings), tallyOf(fixed)
	for key, count := range tallyOf(after.findings) {
		if count > allowed[key]-wasFixed[key] && (safe || wasFixed[key] > 0) {
			blamed[key.Operation] = true // for a finding without operations, this matches no fix
		}
	}
}
