package workspace

import (
	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/lint"
	"xmcplint/mapper/document"
)

// allDocuments returns every file that may be a listener and can refer to a reported one, whatever the command's paths
// are. A fix must not break any of them.
func (l *loader) allDocuments() []lint.File {
	plans, isSearched := []*discovery.Plan{l.Plan}, map[string]bool{}
	isSearched[l.Plan.Scope] = len(l.Plan.Targets) == 0
	for _, p := range l.Plan.Projects {
		for _, entry := range p.Entries {
			boundary := boundaryOf(l.Plan.Root, l.PathOf(entry.Name))
			if entry.IsReported && entry.Name != discovery.StdinName && !isSearched[boundary] {
				isSearched[boundary] = true
				plans = append(plans, l.search(boundary))
			}
		}
	}
	var documents []lint.File
	for _, plan := range plans {
		for _, p := range plan.Projects {
			for _, entry := range p.Entries {
				file := l.newSource(entry).file()
				if entry.Overlay != "" {
					file.Bundle = &lint.Bundling{Overlay: l.Plan.NameOf(entry.Overlay)}
				}
				if file.Bundle != nil || entry.Name != discovery.StdinName && l.mayHaveParts(entry) {
					documents = append(documents, file)
				}
			}
		}
	}
	return documents
}

// mayHaveParts leaves out most files, which an editor would otherwise parse again after each key press.
func (l *loader) mayHaveParts(entry *discovery.Entry) bool {
	content, err := l.Plan.Tree.Read(entry.Path)
	return err == nil && mentionsOtherFile(document.NewSource(entry.Name, content).Text)
}

func (l *loader) search(folder string) *discovery.Plan {
	request := discovery.Request{Tree: l.Plan.Tree, Folder: l.Plan.Folder, Scope: folder}
	main := request.ProjectIn(folder)
	if main == nil {
		main = &discovery.Project{Config: &config.Config{}}
	}
	return discovery.Find(main, request)
}
