package workspace

import (
	"slices"

	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper/azure"
	"xmcplint/mapper/document"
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

// Focus returns the workspace with findings for only one listener's file, and with new text
// for some listeners or parts, by name. It applies fixes of the given kinds to that file, in memory.
// It keeps only the listeners that have the same config.
func (w *Workspace) Focus(name string, texts map[string]string, fixes ...lint.FixKind) *Workspace {
	owner := w.projectWith(func(p *Project) bool {
		return slices.ContainsFunc(p.linted.Files, func(file lint.File) bool { return file.Name == name })
	})
	return w.derive([]*Project{owner}, func(project *lint.Project) {
		project.Fixes, project.Others = fixes, w.others
		for i := range project.Files {
			file := &project.Files[i]
			file.Background, file.Optional = file.Name != name, false
			useEditedParts(file, owner.Listeners[i], texts)
			if text, isEdited := texts[file.Name]; isEdited {
				file.Content, file.Read, file.Unchanged = []byte(text), nil, false
			}
		}
	})
}

// useEditedParts makes a listener's file read the given texts, by name, in place of its parts on disk.
func useEditedParts(file *lint.File, listener *Listener, texts map[string]string) {
	isEdited := func(part bundle.Part) bool {
		_, found := texts[part.Name]
		return found
	}
	file.Unchanged = file.Unchanged && !slices.ContainsFunc(listener.Summary.Parts, isEdited)
	file.ReadPart = func(name string) (*document.Document, error) {
		doc, err := listener.source.readPart(name)
		if err != nil || doc.Name == file.Name {
			return doc, err
		}
		if text, found := texts[doc.Name]; found {
			return document.Parse(doc.Name, []byte(text)), nil
		}
		return doc, nil
	}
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
