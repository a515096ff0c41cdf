package autofix

import (
	"cmp"

	"xmcplint/mapper"
)

// Tools are those of one listener before some fixes. A config may list a file as several listeners.
type Tools struct {
	slug, version string
	// before has the tools by the labels of their operations.
	before map[string]*mapper.Tool
	// isReserved reports whether a name belongs to a tool of a later listener.
	isReserved func(name string) bool
}

// NewTools returns the tools that a document has under a slug and version.
func NewTools(mapped *mapper.MappedListener, slug, version string, isReserved func(name string) bool) Tools {
	t := Tools{slug: slug, version: version, isReserved: isReserved}
	t.before = t.in(mapped, nil)
	return t
}

// in returns the tools by the labels that they had before the fixes.
func (t Tools) in(mapped *mapper.MappedListener, formerLabels map[string]string) map[string]*mapper.Tool {
	if mapped.Slug != t.slug || mapped.Version != t.version {
		mapped = mapper.MapDocument(mapped.Document, t.slug, t.version, mapper.Options{Profile: mapped.Profile})
	}
	tools := map[string]*mapper.Tool{}
	for _, tool := range mapper.Settle([]*mapper.MappedListener{mapped}).Tools() {
		tools[cmp.Or(formerLabels[tool.Origin.Label()], tool.Origin.Label())] = tool
	}
	return tools
}

// Blame adds the operations where a fix loses a tool or takes another's name, or where a safe fix changes a tool.
func (t Tools) Blame(blamed Operations, after *mapper.MappedListener, formerLabels map[string]string, areSafe bool) {
	tools, hadName, holders := t.in(after, formerLabels), map[string]bool{}, map[string]string{}
	for _, old := range t.before {
		hadName[old.Name] = true
	}
	for operation, tool := range tools {
		holders[tool.Name] = operation
		if !hadName[tool.Name] && t.isReserved(tool.Name) || areSafe && t.before[operation] == nil {
			blamed[operation] = true
		}
	}
	same := map[[2]*mapper.Schema]bool{}
	isUnchanged := func(old, tool *mapper.Tool) bool {
		return tool.Name == old.Name && tool.Description == old.Description && mapper.EqualSchemas(old.Input, tool.Input, same)
	}
	for operation, old := range t.before {
		if tool := tools[operation]; tool == nil {
			blamed[cmp.Or(holders[old.Name], operation)] = true
		} else if areSafe && !isUnchanged(old, tool) {
			blamed[operation] = true
		}
	}
}

// FormerLabels has the label from before the fixes for each operation whose path they have corrected.
// Such a fix keeps their number and order.
func FormerLabels(before, after *mapper.MappedListener) map[string]string {
	moves := map[string]string{}
	for i := 0; len(before.Declared) == len(after.Declared) && i < len(before.Declared); i++ {
		if was, is := before.Declared[i], after.Declared[i]; was.Path.Text != is.Path.Text {
			moves[after.OriginOf(is).Label()] = before.OriginOf(was).Label()
		}
	}
	return moves
}
