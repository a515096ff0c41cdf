package discovery

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"xmcplint/cmd/internal/files"
)

// Target is a path on the command line.
type Target struct {
	Text string
	// Path is absolute. For a glob it is the folder that Pattern is relative to.
	Path, Pattern string
	IsFolder      bool
	// Err is why it can't be read.
	Err error
}

// Resolve recognises globs, since Windows shells don't expand them. It also accepts a path that was written for Windows.
func Resolve(tree files.Tree, folder, text string) Target {
	t := Target{Text: text, Path: files.Resolve(folder, text)}
	t.IsFolder, t.Err = tree.IsFolder(t.Path)
	if t.Err == nil {
		return t
	}
	if filepath.Separator != '\\' && strings.Contains(text, `\`) {
		return Resolve(tree, folder, strings.ReplaceAll(text, `\`, "/"))
	}
	// A volume such as \\?\C: is not a pattern.
	volume := filepath.VolumeName(text)
	if glob := filepath.ToSlash(text[len(volume):]); strings.ContainsAny(glob, "*?[{") {
		base, pattern := doublestar.SplitPattern(glob)
		t.Path, t.Pattern, t.Err = files.Resolve(folder, volume+filepath.FromSlash(base)), pattern, nil
		if !doublestar.ValidatePattern(pattern) {
			t.Err = errors.New("it is neither a file nor a valid pattern")
		}
	}
	return t
}

// selects reports whether a path is in a folder and matches a pattern. The empty pattern matches everything.
func selects(folder, pattern, path string) bool {
	return files.Within(folder, path) && (pattern == "" || files.Matches(pattern, files.Relative(folder, path)))
}
