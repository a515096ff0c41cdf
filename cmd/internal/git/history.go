package git

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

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
		n, err := r.find(path)
		wasOutside := err == nil && n.mode == onDisk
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
			name := files.Relative(root, inside)
			missing[root][name] = append(missing[root][name], path)
			inside = root
		}
	}
	for root, names := range missing {
		ignored, err := ask(command(root, "check-ignore"), slices.Collect(maps.Keys(names)))
		ofBase, baseErr := r.ignoredByBase(root)
		if err := errors.Join(err, baseErr); err != nil {
			return nil, err
		}
		for _, path := range ofBase {
			ignored = append(ignored, files.Relative(root, path))
		}
		for _, name := range ignored {
			for _, path := range names[name] {
				reasons[path] = errIgnored
			}
		}
	}
	return reasons, nil
}
