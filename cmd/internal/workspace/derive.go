package workspace

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/mapper/azure"
	"xmcplint/rules"
)

// derive lints each project again after a change. A project has no apps unless the change adds
// some, and no file is read that the change doesn't touch.
func (w *Workspace) derive(projects []*project, change func(*lint.Project)) *Workspace {
	derived := *w
	derived.projects, derived.Listeners = nil, nil
	for _, old := range projects {
		p := *old
		p.linted.Files = slices.Clone(p.linted.Files)
		for i := range p.linted.Files {
			p.linted.Files[i].Unchanged = true
		}
		// It reports on only a part of the project, so it can't tell which ignores are stale.
		p.linted.Settings.Ignores = slices.Clone(p.linted.Settings.Ignores)
		for i := range p.linted.Settings.Ignores {
			p.linted.Settings.Ignores[i].Covered = false
		}
		change(&p.linted)
		input := p.linted
		input.Previous = old.result
		p.result = rules.Check(input)
		derived.projects = append(derived.projects, &p)
		if len(p.linted.Files) > 0 {
			derived.Listeners = append(derived.Listeners, p.listenersInResult()...)
		}
	}
	derived.combine()
	return &derived
}

// Focus returns the workspace with findings for only one listener's file, and with new text
// for some listeners or parts, by name. It applies fixes of the given kinds to that file, in memory.
// It keeps only the listeners that have the same config.
func (w *Workspace) Focus(name string, texts map[string]string, fixes ...lint.FixKind) *Workspace {
	owner := w.projectWith(func(p *project) bool {
		return slices.ContainsFunc(p.linted.Files, func(file lint.File) bool { return file.Name == name })
	})
	return w.derive([]*project{owner}, func(project *lint.Project) {
		project.Fixes = fixes
		listeners := owner.listenersInResult()
		for i := range project.Files {
			file := &project.Files[i]
			file.Background, file.Optional = file.Name != name, false
			listeners[i].useEditedParts(file, texts)
			if text, isEdited := texts[file.Name]; isEdited {
				file.Content, file.Read, file.Unchanged = []byte(text), nil, false
			}
		}
	})
}

// WithApps returns the workspace with only these apps and their findings, under the config of the first.
func (w *Workspace) WithApps(apps ...*azure.App) *Workspace {
	isFirst := func(app *lint.App) bool { return len(apps) > 0 && app.Folder == apps[0].Folder }
	owner := w.projectWith(func(p *project) bool { return slices.ContainsFunc(p.result.Apps, isFirst) })
	return w.derive([]*project{owner}, func(project *lint.Project) {
		project.Files, project.Apps, project.MapOnly = nil, apps, false
	})
}

// WithoutApps returns the workspace with only its listeners.
func (w *Workspace) WithoutApps() *Workspace { return w.derive(w.projects, func(*lint.Project) {}) }
