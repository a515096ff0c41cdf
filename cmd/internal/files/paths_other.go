//go:build !windows

package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Absolute joins a path to a folder, unless it is absolute already. It does not look at the disk.
func Absolute(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

func foldCase(text string) string { return text }

// spell is needed where the file system ignores letter case, as on macOS and for Windows drives under WSL.
func spell(path string) string {
	parent, name := filepath.Dir(path), filepath.Base(path)
	if parent == path {
		return path
	}
	otherCase := strings.ToUpper(name)
	if otherCase == name {
		otherCase = strings.ToLower(name)
	}
	info, err := os.Lstat(path)
	if err != nil || otherCase == name {
		return filepath.Join(spell(parent), name)
	}
	if other, err := os.Lstat(filepath.Join(parent, otherCase)); err != nil || !os.SameFile(info, other) {
		return path
	}
	entries, _ := os.ReadDir(parent) // without a listing, the given spelling stays
	isExact := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == name })
	similar := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), name) })
	if !isExact && similar >= 0 {
		name = entries[similar].Name()
	}
	return filepath.Join(spell(parent), name)
}
