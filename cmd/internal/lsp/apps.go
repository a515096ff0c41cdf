package lsp

import (
	"errors"
	"path/filepath"
	"slices"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/cmd/internal/workspace"
	"xmcplint/lint"
	"xmcplint/mapper"
	"xmcplint/mapper/azure"
)

// checkedApp is a workspace with only Functions apps, and the folder that its names are relative to.
type checkedApp struct {
	workspace *workspace.Workspace
	folder    string
}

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
	if app == nil {
		return nil
	}
	return &view{buffer: b, member: member{name: files.Relative(app.folder, b.path)}, workspace: app.workspace}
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
	isInEditor := slices.ContainsFunc(s.roots, func(root string) bool { return files.Within(root, path) })
	if azure.IsClientFile(filepath.Base(path)) && isInEditor {
		return path
	}
	return ""
}

// checkApp returns nil for an app that doesn't use MCP, or that the config excludes.
func (s *server) checkApp(appFile string) *checkedApp {
	settings, err := config.Load(s.disk, filepath.Dir(appFile), s.configPath())
	if settings.Excludes(appFile) && !slices.Contains(settings.Apps, filepath.Dir(appFile)) {
		return nil
	}
	settings.Listeners = nil // they can't affect an app, and would be read on every edit
	options := s.options.Workspace
	options.Folder, options.Paths = s.projectFolder(appFile, settings), []string{appFile}
	w := workspace.Load(s.tree(), settings, options)
	if len(w.Result.Apps) == 0 && len(failuresOf(w)) == 0 {
		return nil
	}
	s.showProblem(appFile, err)
	return &checkedApp{w, options.Folder}
}

func failuresOf(w *workspace.Workspace) []error {
	return slices.DeleteFunc(slices.Clone(w.Problems), func(problem error) bool {
		_, isFailure := errors.AsType[*lint.Failure](problem)
		return !isFailure
	})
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

// appDiagnostics has the findings in the buffer, and those in other files that drop one of its tools.
func (v *view) appDiagnostics() []diagnostic {
	diagnostics, functions := []diagnostic{}, v.functions()
	for _, failure := range failuresOf(v.workspace) {
		diagnostics = append(diagnostics, failureDiagnostic(failure))
	}
	for _, f := range v.workspace.Result.Findings {
		if f.At.File == v.name {
			diagnostics = append(diagnostics, v.diagnosticOf(f))
		} else if i := slices.IndexFunc(functions, func(tool *mapper.Tool) bool { return drops(f, tool) }); i >= 0 {
			atTool := *f
			atTool.Related = append(slices.Clone(f.Related), lint.Place{At: lint.Locate(functions[i].At)})
			diagnostics = append(diagnostics, v.diagnosticOf(&atTool))
		}
	}
	return diagnostics
}

// drops takes a finding that names no tools to be about the whole app.
func drops(f *lint.Finding, tool *mapper.Tool) bool {
	isTool := func(affected lint.Affected) bool { return affected.Origin == tool.Origin }
	return slices.Contains(tool.CodesOf(mapper.Drop), mapper.Code(f.Rule.ID)) &&
		(len(f.Affected) == 0 || slices.ContainsFunc(f.Affected, isTool))
}
