package cli

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/config"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
)

// This file has what init concludes from the names of files and folders.

var testFolders = []string{"test", "tests", "testdata", "test-data", "fixtures", "__tests__", "__fixtures__", "__mocks__"}

// testFolderOf returns the outermost folder for tests on a relative path, or "".
func testFolderOf(relative string) string {
	parts := strings.Split(relative, "/")
	for i, name := range parts[:len(parts)-1] {
		name = strings.ToLower(name)
		// A .NET solution has its tests in a project such as Orders.Tests.
		if slices.Contains(testFolders, name) || strings.Contains(name, ".") && strings.HasSuffix(name, "tests") {
			return path.Join(parts[:i+1]...)
		}
	}
	return ""
}

// uninformativeNames say what a file or folder is, and not which API it belongs to.
var uninformativeNames = []string{
	"main", "root", "index", "openapi", "swagger", "oas", "api", "apis", "spec", "specs", "specification", "definition",
	"definitions", "schema", "listener", "listeners", "bundle", "src", "source", "resources", "static", "public",
	"wwwroot", "doc", "docs", "dist", "build",
}

func isUninformative(name string) bool {
	return slices.Contains(uninformativeNames, strings.ToLower(name)) || strings.HasPrefix(name, ".")
}

// guessFromFolders replaces a slug such as "main" by one from the folders that say more, up to the project's own.
// The version is the one that the user gave, or "".
func guessFromFolders(entry *config.Listener, projectFolder, version string) {
	if !isUninformative(entry.Slug) {
		return
	}
	folders := strings.Split(files.Relative(filepath.Dir(projectFolder), filepath.Dir(entry.Path)), "/")
	folders = slices.DeleteFunc(folders, isUninformative)
	if len(folders) == 0 {
		return
	}
	// The file's own name may still have the version.
	name := strings.Replace(filepath.Base(entry.Path), entry.Slug, "openapi", 1)
	if slug, version := lint.GuessSlug(filepath.Join(append(folders, name)...), "", version); !isUninformative(slug) {
		entry.Slug, entry.Version = slug, version
	}
}
