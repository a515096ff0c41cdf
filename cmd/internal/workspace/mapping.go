package workspace

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/rules"
)

// MappingOf maps one listener of a [Workspace.Focus] again, since that keeps only summaries. Of the other listeners it
// maps only those that have one of its tools' names. It returns nil if the file can no longer be read.
func (w *Workspace) MappingOf(listener *lint.Listener) *mapper.MappedListener {
	names := map[string]bool{}
	for _, tool := range listener.Tools {
		names[tool.Name] = true
	}
	linted := w.Projects[0].linted
	project, index := lint.Project{Settings: linted.Settings, Keep: lint.KeepMapping, MapOnly: true}, 0
	for _, l := range w.Result.Listeners {
		if l == listener {
			index = len(project.Files)
		}
		if l == listener || slices.ContainsFunc(l.Tools, func(tool *lint.Tool) bool { return names[tool.Name] }) {
			project.Files = append(project.Files, linted.Files[l.Index])
		}
	}
	for _, l := range rules.Check(project).Listeners {
		if l.Index == index {
			return l.Mapped
		}
	}
	return nil
}
