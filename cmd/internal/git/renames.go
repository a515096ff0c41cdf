package git

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
)

// renames describes the YAML and JSON files of a revision that are no longer where they were.
type renames struct {
	// formerPaths are the renames that git recognises, by the new path.
	formerPaths map[string]string
	// gone also covers a file that was moved without git add, or that has changed too much for git to recognise it.
	gone []string
}

func (r *Revision) findRenames() (*renames, error) {
	found := &renames{formerPaths: map[string]string{}, gone: r.top.goneFiles()}
	if len(found.gone) == 0 {
		return found, nil
	}
	slices.Sort(found.gone)
	// Comparing with the index runs none of the repository's filters.
	list, err := output(r.top.path, "diff-index", "--cached", "-z", "--name-status",
		"--find-renames=30%", "--diff-filter=R", r.commit, "--", ":(icase)*.yaml", ":(icase)*.yml", ":(icase)*.json")
	for record := range slices.Chunk(records(list), 3) { // the status, the old path and the new path
		found.formerPaths[filepath.Join(r.top.path, record[2])] = filepath.Join(r.top.path, record[1])
	}
	return found, err
}

func (n *node) goneFiles() (gone []string) {
	for name, child := range n.children {
		if child.isFolder() {
			gone = append(gone, child.goneFiles()...)
		} else if files.IsYAMLOrJSON(name) && !exists(child.path) {
			gone = append(gone, child.path)
		}
	}
	return gone
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// FormerPath returns where a file or folder of the working tree was in the revision.
// That is the same path, unless the revision does not have it and it was renamed or moved.
func (r *Revision) FormerPath(path string) (string, error) {
	if _, err := r.find(path); !errors.Is(err, fs.ErrNotExist) || !exists(path) {
		return path, nil
	}
	found, err := r.renames()
	if err != nil {
		return "", err
	}
	votes := found.candidates(files.Real(path))
	best := path
	for _, candidate := range slices.Sorted(maps.Keys(votes)) {
		if votes[candidate] > votes[best] {
			best = candidate
		}
	}
	return best, nil
}

// candidates counts the evidence for each path that a file or folder may have had.
func (found *renames) candidates(path string) map[string]int {
	votes := map[string]int{}
	for current, former := range found.formerPaths {
		if !files.Within(path, current) {
			continue
		}
		for ; current != path; current = filepath.Dir(current) {
			former = filepath.Dir(former)
		}
		// A folder that still exists has only given some of its files away.
		if !exists(former) {
			votes[former]++
		}
	}
	if len(votes) > 0 {
		return votes
	}
	explained := slices.Sorted(maps.Values(found.formerPaths))
	for _, gone := range found.gone {
		if _, isExplained := slices.BinarySearch(explained, gone); isExplained {
			continue
		}
		if strings.EqualFold(filepath.Base(gone), filepath.Base(path)) {
			votes[gone]++
		}
		for _, folder := range files.Upward(gone)[1:] {
			if !exists(folder) && exists(filepath.Join(path, files.Relative(folder, gone))) {
				votes[folder]++
			}
		}
	}
	return votes
}
