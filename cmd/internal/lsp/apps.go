package lsp

import (
	"errors"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
)

// appView returns nil for a buffer that belongs to no Functions app that uses MCP.
func (s *server) appView(b *buffer) *view {
	appFile := s.appFileOf(b.path)
	if b.mayBeInApp = appFile != ""; !b.mayBeInApp {
		return nil
	}
	app, isChecked := s.apps[appFile]
	if !isChecked {
		app = s.checkApp(appFile)
		s.apps[appFile] = app
	}
	if app.workspace == nil {
		return nil
	}
	return &view{buffer: b, member: member{name: app.workspace.Plan.NameOf(b.path)}, checked: app}
}

// appFileOf returns the path that makes check read a file's app, or "" if there is no app.
func (s *server) appFileOf(path string) string {
	for _, folder := range files.Upward(path)[1:] {
		host := filepath.Join(folder, "host.json")
		if _, err := s.disk.IsFolder(host); err == nil {
			return host
		}
	}
	// A client's config stands for all the apps below it. One in the home folder must not start a search of that.
	if azure.IsClientFile(filepath.Base(path)) && s.rootOf(path) != "" {
		return path
	}
	return ""
}

// checkApp returns no workspace for an app that doesn't use MCP, or that the config excludes.
func (s *server) checkApp(appFile string) checked {
	settings, err := s.configFor(filepath.Dir(appFile))
	if settings.Excludes(appFile) && !slices.Contains(settings.Apps, filepath.Dir(appFile)) {
		return checked{}
	}
	settings.Listeners = nil // they can't affect an app, and would be read on every edit
	options := s.options.Workspace
	options.Folder, options.Paths = s.projectFolder(appFile, settings), []string{appFile}
	app := s.check(settings, err, options)
	if len(app.workspace.Result.Apps) == 0 && len(crashesOf(app.workspace)) == 0 {
		return checked{}
	}
	return app
}

func crashesOf(w *workspace.Workspace) (crashes []*lint.Failure) {
	for _, problem := range w.Problems {
		if crash, isCrash := errors.AsType[*lint.Failure](problem); isCrash {
			crashes = append(crashes, crash)
		}
	}
	return crashes
}

// functions returns the app's tools that are declared in the buffer.
func (v *view) functions() []*mapper.Tool {
	var tools []*mapper.Tool
	for _, app := range v.workspace.Result.Apps {
		for _, tool := range app.Tools {
			if v.holds(tool.At) {
				tools = append(tools, tool)
			}
		}
	}
	return tools
}

// drops takes a finding that names no tools to be about the whole app.
func drops(f *lint.Finding, tool *mapper.Tool) bool {
	isTool := func(affected lint.Affected) bool { return affected.Origin == tool.Origin }
	return slices.Contains(tool.CodesOf(mapper.Drop), mapper.Code(f.Rule.ID)) &&
		(len(f.Affected) == 0 || slices.ContainsFunc(f.Affected, isTool))
}
