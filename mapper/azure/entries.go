package azure

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"xmcplint/mapper/azure/internal/source"
	"xmcplint/mapper/document"
)

// This file finds the files that a Python or Node worker loads.

func (r *reader) findPythonEntry(app *source.App) {
	entry := r.name(cmp.Or(setting(r.settings, "PYTHON_SCRIPT_FILE_NAME").Value.Scalar(), "function_app.py"))
	if slices.ContainsFunc(app.Sources, func(s *document.Source) bool { return s.Name == entry }) {
		app.Entries = []string{entry}
	} else {
		app.UnknownEntry = r.At
	}
}

// findNodeEntries finds the files that "main" in package.json matches. For TypeScript, it names the compiled files.
func (r *reader) findNodeEntries(app *source.App) {
	app.UnknownEntry = r.At
	if r.packageJSON == nil || r.packageJSON.Root.Get("main") == nil {
		return
	}
	main := r.packageJSON.Root.Member("main")
	pattern := path.Clean(main.Value.Scalar())
	outDir, rootDirs := r.typeScriptFolders(pattern)
	app.Sources = r.withoutCompiled(app.Sources, outDir)
	for _, rootDir := range rootDirs {
		for _, s := range app.Sources {
			inRoot, _ := strings.CutPrefix(s.Name, r.name(rootDir)+"/")
			isInRoot := inRoot != s.Name || r.name(rootDir) == "."
			if isInRoot && matches(pattern, ".", path.Join(outDir, compiledName(inRoot))) {
				app.Entries = append(app.Entries, s.Name)
			}
		}
		if len(app.Entries) > 0 {
			app.UnknownEntry = document.Span{}
			return
		}
	}
	app.UnknownEntry = r.packageJSON.MemberSpan(main)
}

// typeScriptFolders returns the folder that the compiler writes to, and the folders that may be the root of its input.
func (r *reader) typeScriptFolders(main string) (outDir string, rootDirs []string) {
	config := r.parseJSON(r.name("tsconfig.json"))
	if config == nil {
		return ".", []string{"."}
	}
	options := config.Root.Get("compilerOptions")
	outDir, rootDirs = options.Get("outDir").Scalar(), []string{".", "src"}
	if first, _, _ := strings.Cut(main, "/"); outDir == "" && slices.Contains([]string{"dist", "build", "out"}, first) {
		outDir = first // a base config or a bundler sets it
	}
	if rootDir := options.Get("rootDir").Scalar(); rootDir != "" && outDir != "" {
		rootDirs = []string{rootDir}
	}
	return path.Clean(outDir), rootDirs
}

// compiledName turns a.ts into a.js, and a.mts into a.mjs.
func compiledName(name string) string {
	if stem, isTypeScript := strings.CutSuffix(name, "ts"); isTypeScript {
		return stem + "js"
	}
	return name
}

// withoutCompiled leaves out what the TypeScript compiler has written.
func (r *reader) withoutCompiled(sources []*document.Source, outDir string) []*document.Source {
	compiled := map[string]bool{}
	for _, s := range sources {
		if name := compiledName(s.Name); name != s.Name {
			compiled[name] = true
		}
	}
	return slices.DeleteFunc(sources, func(s *document.Source) bool {
		return compiled[s.Name] || outDir != "." && strings.HasPrefix(s.Name, r.name(outDir)+"/")
	})
}
