package lint

import (
	"slices"

	"xmcplint/lint/edit"
	"xmcplint/mapper"
)

// judge compares the result of some fixes with the listener before them.
type judge struct {
	before   examined
	tools    map[mapper.Origin]*mapper.Tool
	reserved map[string]bool
}

func newJudge(before examined, reserved map[string]bool) judge {
	return judge{before, listedByOrigin(before.mapped), reserved}
}

func listedByOrigin(l *mapper.MappedListener) map[mapper.Origin]*mapper.Tool {
	tools := map[mapper.Origin]*mapper.Tool{}
	for _, tool := range mapper.Settle([]*mapper.MappedListener{l}).Tools() {
		tools[tool.Origin] = tool
	}
	return tools
}

func (j judge) accepts(after examined, groups []fixGroup) bool {
	safe := true
	changes := make([]*edit.Change, len(groups))
	for i, group := range groups {
		changes[i], safe = group.fix().change, safe && group.fix().IsSafe()
	}
	old, current := j.before.mapped, after.mapped
	return edit.Verify(old.Document, changes, current.Document) == nil && len(after.failures) <= len(j.before.failures) &&
		len(current.Model.Faults) <= len(old.Model.Faults) && len(current.Declared) >= len(old.Declared) &&
		j.keepsTools(after, safe) && j.improvesFindings(after, slices.Concat(groups...), safe)
}

func (j judge) keepsTools(after examined, safe bool) bool {
	if slices.ContainsFunc(newNames(j.before, after), func(name string) bool { return j.reserved[name] }) {
		return false
	}
	tools := listedByOrigin(after.mapped)
	same := map[[2]*mapper.Schema]bool{}
	for origin, old := range j.tools {
		tool := tools[origin]
		if tool == nil {
			return false
		}
		if safe && (tool.Name != old.Name || tool.Description != old.Description || !equalSchemas(old.Input, tool.Input, same)) {
			return false
		}
	}
	return !safe || len(tools) == len(j.tools)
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

// improvesFindings refuses a fix that leaves its finding, since it would be applied again on every run. It also
// refuses a safe fix that adds one. The other kinds make the gateway read more, and so uncover what was there before.
func (j judge) improvesFindings(after examined, fixed []*Finding, safe bool) bool {
	allowed, wasFixed := tallyOf(j.before.findings), tallyOf(fixed)
	for key, count := range tallyOf(after.findings) {
		if count > allowed[key]-wasFixed[key] && (safe || wasFixed[key] > 0) {
			return false
		}
	}
	return true
}
