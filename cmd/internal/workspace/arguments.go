package workspace

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"xmcplint/cmd/internal/files"
)

// argument is a path on the command line.
type argument struct {
	text string
	// path is absolute. For a glob it is the folder that pattern is relative to.
	path, pattern string
	isFolder      bool
	// err is why it can't be read.
	err error
}

// resolve recognises globs, since Windows shells don't expand them. It also accepts a path that was written for Windows.
func (l *loader) resolve(text string) argument {
	a := argument{text: text, path: files.Resolve(l.options.Folder, text)}
	a.isFolder, a.err = l.tree.IsFolder(a.path)
	if a.err == nil {
		return a
	}
	if filepath.Separator != '\\' && strings.Contains(text, `\`) {
		return l.resolve(strings.ReplaceAll(text, `\`, "/"))
	}
	// A volume such as \\?\C: is not a pattern.
	volume := filepath.VolumeName(text)
	if glob := filepath.ToSlash(text[len(volume):]); strings.ContainsAny(glob, "*?[{") {
		base, pattern := doublestar.SplitPattern(glob)
		a.path, a.pattern, a.err = files.Resolve(l.options.Folder, volume+filepath.FromSlash(base)), pattern, nil
		if !doublestar.ValidatePattern(pattern) {
			a.err = errors.New("it is neither a file nor a valid pattern")
		}
	}
	return a
}

// Covers reports whether the paths on the command line include a file, which need not exist.
func (w *Workspace) Covers(path string) bool {
	return len(w.arguments) == 0 ||
		slices.ContainsFunc(w.arguments, func(a argument) bool { return selects(a.path, a.pattern, path) })
}

// selects reports whether a path is in a folder and matches a pattern. The empty pattern matches everything.
func selects(folder, pattern, path string) bool {
	return files.Within(folder, path) && (pattern == "" || files.Matches(pattern, files.Relative(folder, path)))
}
