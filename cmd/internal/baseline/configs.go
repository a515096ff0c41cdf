package baseline

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/document"
)

// find searches one side with its own configs. The config that was given to --config may be "", or missing on this side.
// The others are files that only this side has. They count if they are configs under another name than the usual ones.
func find(request discovery.Request, given string, others []string) *discovery.Plan {
	var projects []*discovery.Project
	if given != "" {
		if settings, err := config.Load(request.Tree, request.Folder, given); !errors.Is(err, fs.ErrNotExist) {
			projects = append(projects, discovery.NewProject(settings, filepath.Dir(given), err))
		}
	}
	if given != "" && !request.OneConfig { // the whole repository includes the configs of other gateways beside it
		beside, _ := request.Tree.List(filepath.Dir(given)) // the folder may be new
		for _, entry := range beside {
			others = append(others, filepath.Join(filepath.Dir(given), entry.Name))
		}
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(others))) {
		if path != given && files.IsYAMLOrJSON(path) && !hasUsualName(path) && mayBeConfig(request.Tree, path) {
			if settings, err := config.Load(request.Tree, request.Folder, path); err == nil {
				projects = append(projects, discovery.NewProject(settings, settings.Folder(), nil))
			}
		}
	}
	request.OtherProjects = projects
	if !request.OneConfig {
		for _, folder := range files.Upward(request.Scope) {
			if main := request.ProjectIn(folder); main != nil {
				return discovery.Find(main, request)
			}
		}
	}
	if given == "" || len(projects) == 0 {
		return discovery.Find(&discovery.Project{Config: &config.Config{}}, request)
	}
	request.OtherProjects = projects[1:]
	return discovery.Find(projects[0], request)
}

func hasUsualName(path string) bool { return slices.Contains(config.FileNames, filepath.Base(path)) }

func mayBeConfig(tree files.Tree, path string) bool {
	content, _ := tree.Read(path) // what can't be read is not a config that we know of
	text := document.NewSource(path, content).Text
	return strings.Contains(text, "listeners") || strings.Contains(text, "apps")
}

// projectID is the folder of a config with a usual name, or else its path. It is "" without a config.
func projectID(p *discovery.Project) string {
	if hasUsualName(p.Config.Path) {
		return p.Config.Folder()
	}
	return p.Config.Path
}
