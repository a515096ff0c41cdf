package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// NeverSearched are the names of folders that hold none of the user's own files.
var NeverSearched = []string{".git", "node_modules"}

// RepoRoot returns the top of the git work tree that a folder is in, or "".
func RepoRoot(folder string) string {
	for _, candidate := range Upward(folder) {
		if _, err := os.Lstat(filepath.Join(candidate, ".git")); err == nil {
			return candidate
		}
	}
	return ""
}

// IsInGitFolder reports whether a path is .git, in any letter case, or is below it.
func IsInGitFolder(path string) bool {
	return slices.ContainsFunc(Upward(path), func(above string) bool { return strings.EqualFold(filepath.Base(above), ".git") })
}

// Upward returns a folder and all its parents, nearest first.
func Upward(folder string) []string {
	folders := []string{folder}
	for parent := filepath.Dir(folder); parent != folder; folder, parent = parent, filepath.Dir(parent) {
		folders = append(folders, parent)
	}
	return folders
}

// Relative returns a path as seen from a folder, with forward slashes.
func Relative(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Within reports whether path is the folder or is below it.
func Within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator))
}

// Resolve makes a path from the user absolute, and spells it as it is on the disk, so that paths can be compared as
// text. It does not follow links.
func Resolve(folder, path string) string { return spell(Absolute(folder, path)) }

// Real follows the links in a path, as far as the path exists, and spells it as it is on the disk.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return Resolve("", resolved)
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Real(parent), filepath.Base(path))
	}
	return path
}

// IsYAML looks only at the extension.
func IsYAML(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(name)))
}

// IsYAMLOrJSON looks only at the extension.
func IsYAMLOrJSON(name string) bool {
	return IsYAML(name) || strings.EqualFold(filepath.Ext(name), ".json")
}

// Matches reports whether a valid glob matches a relative path, or a folder that it is in.
// A name such as [id].yaml also matches itself. On Windows, letter case is ignored.
func Matches(pattern, relative string) bool {
	pattern, relative = foldCase(pattern), foldCase(relative)
	return pattern == relative || strings.HasPrefix(relative, pattern+"/") ||
		doublestar.MatchUnvalidated(pattern, relative) || doublestar.MatchUnvalidated(pattern+"/**", relative)
}
