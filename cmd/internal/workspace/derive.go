package workspace

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper/azure"
	"xmcplint/rules"
)

// derive lints again after a change to the project. It has no apps unless the change adds
// some, and it reads no file that the change doesn't touch.
func (w *Workspace) derive(change func(*lint.Project)) *Workspace {
	derived := *w
	derived.project.Files = slices.Clone(w.project.Files)
	for i := range derived.project.Files {
		derived.project.Files[i].Unchanged = true
	}
	// It reports on less than the config is about, so it can't tell which ignores are stale.
	derived.project.Settings.Ignores = slices.Clone(w.project.Settings.Ignores)
	for i := range derived.project.Settings.Ignores {
		derived.project.Settings.Ignores[i].Covered = false
	}
	change(&derived.project)
	project := derived.project
	project.Previous = w.Result
	derived.Result = rules.Check(project)
	return &derived
}

// Focus returns the workspace with findings for only one listener's file, and with new text
// for some listeners, by name. It applies fixes of the given kinds to that file, in memory.
func (w *Workspace) Focus(name string, texts map[string]string, fixes ...lint.FixKind) *Workspace {
	return w.derive(func(project *lint.Project) {
		project.Fixes = fixes
		for i := range project.Files {
			file := &project.Files[i]
			file.Background, file.Optional = file.Name != name, false
			if text, isEdited := texts[file.Name]; isEdited {
				file.Content, file.Read, file.Unchanged = []byte(text), nil, false
			}
		}
	})
}

// WithApps returns the workspace with only these apps, and with their findings.
func (w *Workspace) WithApps(apps ...*azure.App) *Workspace {
	derived := w.derive(func(project *lint.Project) { project.Files, project.Apps, project.MapOnly = nil, apps, false })
	derived.Listeners = nil
	return derived
}

// WithoutApps returns the workspace with only its listeners.
func (w *Workspace) WithoutApps() *Workspace { return w.derive(func(*lint.Project) {}) }
