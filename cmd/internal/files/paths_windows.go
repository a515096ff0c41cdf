package files

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Absolute joins a path to a folder, unless it is absolute already. It does not look at the disk.
// It understands \folder, C:file and the prefix \\?\.
func Absolute(folder, path string) string {
	path = filepath.FromSlash(path)
	if rest, isExtended := strings.CutPrefix(path, `\\?\`); isExtended {
		if share, isShare := strings.CutPrefix(rest, `UNC\`); isShare {
			path = `\\` + share
		} else if filepath.IsAbs(rest) {
			path = rest
		}
	}
	volume := filepath.VolumeName(path)
	switch {
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case path != "" && os.IsPathSeparator(path[0]):
		return filepath.Clean(filepath.VolumeName(folder) + path)
	case volume == "" || strings.EqualFold(volume, filepath.VolumeName(folder)):
		return filepath.Join(folder, path[len(volume):])
	}
	// Windows keeps a current folder for each drive.
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

func foldCase(text string) string { return strings.ToLower(text) }

// spell also expands short names such as PROGRA~1.
func spell(path string) string {
	parent, name := filepath.Dir(path), filepath.Base(path)
	if parent == path {
		if len(filepath.VolumeName(path)) == len("C:") {
			return strings.ToUpper(path)
		}
		return path
	}
	// FindFirstFile would treat these characters as wildcards.
	if wide, err := syscall.UTF16PtrFromString(path); err == nil && !strings.ContainsAny(name, `*?<>"`) {
		var found syscall.Win32finddata
		if handle, err := syscall.FindFirstFile(wide, &found); err == nil {
			_ = syscall.FindClose(handle)
			name = syscall.UTF16ToString(found.FileName[:])
		}
	}
	return filepath.Join(spell(parent), name)
}
