package workspace

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/autofix"
	"xmcplint/mapper/azure"
	"xmcplint/rules"
)

// derive lints each project again after a change. A project has no apps unless the change adds
// some, and no file is read that the change doesn't touch.
func (w *Workspace) derive(projects []*Project, change func(*lint.Project)) *Workspace {
	derived := *w
	derived.Projects, derived.Listeners = nil, nil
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
		input.Previous = old.Result
		p.Result = rules.Check(input)
		derived.Projects = append(derived.Projects, &p)
		if len(p.linted.Files) > 0 {
			derived.Listeners = append(derived.Listeners, p.Listeners...)
		}
	}
	derived.combine()
	return &derived
}

// Focus returns the workspace with findings and mappings for only some listeners, by name, and applies fixes of the
// given kinds to them in memory. It lints only their projects, and reads only the listeners that are edited.
func (w *Workspace) Focus(reported []string, edited map[string]bool, fixes ...autofix.Kind) *Workspace {
	isReported := func(file lint.File) bool { return slices.Contains(reported, file.Name) }
	var owners, others []*Project
	for _, p := range w.Projects {
		if slices.ContainsFunc(p.linted.Files, isReported) {
			owners = append(owners, p)
		} else {
			others = append(others, p)
		}
	}
	focused := w.derive(owners, func(project *lint.Project) {
		project.Fixes, project.Others = fixes, w.others
		for i := range project.Files {
			file := &project.Files[i]
			file.Background, file.KeepMapping = !isReported(*file), isReported(*file)
			file.Optional, file.Unchanged = false, !edited[file.Name]
		}
	})
	focused.Projects = append(focused.Projects, others...) // for a later focus on them
	return focused
}

// WithApps returns the workspace with only these apps and their findings, under the config of the first.
func (w *Workspace) WithApps(apps ...*azure.App) *Workspace {
	isFirst := func(app *lint.App) bool { return len(apps) > 0 && app.Folder == apps[0].Folder }
	owner := w.projectWith(func(p *Project) bool { return slices.ContainsFunc(p.Result.Apps, isFirst) })
	return w.derive([]*Project{owner}, func(project *lint.Project) {
		project.Files, project.Apps, project.MapOnly = nil, apps, false
	})
}

// WithoutApps returns the workspace with only its listeners.
func (w *Workspace) WithoutApps() *Workspace { return w.derive(w.Projects, func(*lint.Project) {}) }
