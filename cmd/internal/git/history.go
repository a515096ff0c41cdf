package git

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
)

const useSnapshot = "compare with a snapshot from xmcplint tools --format json instead"

// The reasons why git does not know what a file held before.
var (
	errOutside = errors.New("it is outside the git repository, so its earlier content is unknown; " + useSnapshot)
	errIgnored = errors.New("git ignores it, so its earlier content is unknown; commit it, or " + useSnapshot)
)

// WithoutHistory returns the files whose earlier content git can't know, each with the reason.
// Such a file must not be treated as new or as unchanged.
func (r *Revision) WithoutHistory(paths []string) (map[string]error, error) {
	reasons := map[string]error{}
	// The files that the revision does not have, by the repository to ask and the path to ask about.
	missing := map[string]map[string][]string{}
	for _, path := range paths {
		_, err := r.find(path)
		_, wasOutside := errors.AsType[outsideError](err)
		if !wasOutside && !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		inside := files.Real(path)
		if wasOutside || !files.Within(r.top.path, inside) {
			reasons[path] = errOutside
			continue
		}
		// A repository inside this one may ignore the file, or be ignored itself.
		for inside != r.top.path {
			root := files.RepoRoot(filepath.Dir(inside))
			if missing[root] == nil {
				missing[root] = map[string][]string{}
			}
			name := "./" + files.Relative(root, inside) // git would read a leading colon as a pathspec
			missing[root][name] = append(missing[root][name], path)
			inside = root
		}
	}
	for root, names := range missing {
		ignored, err := ignoredOf(root, slices.Collect(maps.Keys(names)))
		if err != nil {
			return nil, err
		}
		for _, name := range ignored {
			for _, path := range names[name] {
				reasons[path] = errIgnored
			}
		}
	}
	return reasons, nil
}

func ignoredOf(root string, names []string) ([]string, error) {
	cmd := command(root, "check-ignore", "-z", "--stdin")
	cmd.Stdin = strings.NewReader(strings.Join(names, "\x00"))
	list, err := outputOf(cmd)
	if errors.Is(err, errNo) {
		return nil, nil
	}
	return records(list), err
}
