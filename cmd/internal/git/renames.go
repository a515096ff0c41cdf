package git

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
)

// renames has the YAML and JSON files of a revision that are no longer where they were.
type renames struct {
	// byNewPath has the renames that git recognises.
	byNewPath map[string]string
	// byEnding has the other files, under each ending of their paths. Git does not recognise
	// a file that was moved without git add, or that has changed too much.
	byEnding map[string]string
	// renamedByEnding has the old paths of byNewPath in the same way.
	renamedByEnding map[string]string
}

func (r *Revision) findRenames() (*renames, error) {
	found := &renames{
		byNewPath: map[string]string{}, byEnding: map[string]string{}, renamedByEnding: map[string]string{},
	}
	gone := map[string]bool{}
	r.addGoneFiles(r.top, gone)
	if len(gone) == 0 {
		return found, nil
	}
	// Comparing with the index runs none of the repository's filters.
	list, err := output(r.top.path, "diff-index", "--cached", "-z", "--name-status",
		"--find-renames=30%", "--diff-filter=R", r.top.objects.commit, "--", ":(icase)*.yaml", ":(icase)*.yml", ":(icase)*.json")
	for record := range slices.Chunk(records(list), 3) { // the status, the old path and the new path
		former := filepath.Join(r.top.path, record[1])
		found.byNewPath[filepath.Join(r.top.path, record[2])] = former
		delete(gone, former)
		for _, ending := range endingsOf(former) {
			found.renamedByEnding[ending] = former
		}
	}
	for _, former := range slices.Sorted(maps.Keys(gone)) {
		for _, ending := range endingsOf(former) {
			found.byEnding[ending] = cmp.Or(found.byEnding[ending], former)
		}
	}
	return found, err
}

func (r *Revision) addGoneFiles(folder *node, gone map[string]bool) {
	for name, child := range folder.children {
		if child.mode == submoduleMode && !r.ExistsToday(child.path) {
			_ = r.openSubmodule(child) // a search reports the error, if the submodule matters
		}
		if child.isFolder() {
			r.addGoneFiles(child, gone)
		} else if files.IsYAMLOrJSON(name) && !r.ExistsToday(child.path) {
			gone[child.path] = true
		}
	}
}

// endingsOf returns /a/b/c, /b/c and /c for /a/b/c, in lower case.
func endingsOf(path string) (endings []string) {
	path = strings.ToLower(path)
	for i := range len(path) {
		if os.IsPathSeparator(path[i]) {
			endings = append(endings, path[i:])
		}
	}
	return endings
}

// FormerPath returns where a file or folder of the working tree was in the revision.
// That is the same path, unless the revision does not have it and it was renamed or moved.
func (r *Revision) FormerPath(path string) (string, error) {
	if _, err := r.find(path); !errors.Is(err, fs.ErrNotExist) || !r.ExistsToday(path) {
		return path, nil
	}
	found, err := r.renames()
	if err != nil || len(found.byNewPath)+len(found.byEnding) == 0 {
		return path, err
	}
	votes, best := found.votesFor(files.Real(path)), path
	for _, candidate := range slices.Sorted(maps.Keys(votes)) {
		// A folder that still exists was not renamed: only some of its files were moved.
		if votes[candidate] > votes[best] && !r.ExistsToday(candidate) {
			best = candidate
		}
	}
	return best, nil
}

// votesFor lets each file at or below a path say where that path was.
func (found *renames) votesFor(path string) map[string]int {
	votes := map[string]int{}
	_ = filepath.WalkDir(path, func(file string, entry fs.DirEntry, _ error) error { // what can't be read has no vote
		if entry != nil && entry.IsDir() && slices.Contains(files.NeverSearched, entry.Name()) {
			return fs.SkipDir
		}
		if former := found.formerFile(file); former != "" {
			for ; file != path; file = filepath.Dir(file) {
				former = filepath.Dir(former)
			}
			votes[former]++
		}
		return nil
	})
	return votes
}

// formerFile returns "" if the file is new.
func (found *renames) formerFile(path string) string {
	former := found.byNewPath[path]
	endings := endingsOf(path)
	if former == "" {
		for _, ending := range endings {
			former = cmp.Or(former, found.byEnding[ending])
		}
		return former
	}
	// Git pairs by content, so it can mix up similar files. A file that kept its folder's name is the better match.
	for _, ending := range endings[:len(endings)-1] {
		if strings.HasSuffix(strings.ToLower(former), ending) {
			break
		}
		if other := found.renamedByEnding[ending]; other != "" {
			return other
		}
	}
	return former
}
