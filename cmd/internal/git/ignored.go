package git

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"xmcplint/cmd/internal/files"
)

const (
	ignoreFile = ".gitignore"
	// allFiles stands in for the rules of a folder that are unknown.
	allFiles = "*\n!*/"
)

// Ignored adds what the base ignores. A change can make git stop ignoring a file that CI fills with
// secrets: it can edit a .gitignore, or commit an empty file under that name.
func (w workTree) Ignored(folder string) (map[string]bool, error) {
	var ofBase []string
	var meanwhile errgroup.Group
	meanwhile.Go(func() (err error) {
		ofBase, err = w.base.ignoredByBase(files.RepoRoot(files.Real(folder)))
		return err
	})
	ignored := map[string]bool{}
	own, err := w.disk.Ignored(folder)
	maps.Copy(ignored, own)
	err = errors.Join(err, meanwhile.Wait())
	for _, path := range ofBase {
		ignored[filepath.Join(folder, files.Relative(files.Real(folder), path))] = true
	}
	return ignored, err
}

// ignoredByBase returns the files of a repository that the base's rules ignore, and whose content git does not have.
func (r *Revision) ignoredByBase(root string) (paths []string, err error) {
	r.ignoredMutex.Lock()
	defer r.ignoredMutex.Unlock()
	top, err := r.find(root)
	isGone := func(n *node) bool { return !exists(n.path) }
	if errors.Is(err, fs.ErrNotExist) && slices.ContainsFunc(r.top.repository.submodules, isGone) { // it may have moved here, without its rules
		all, err := untracked(root)
		return slices.Collect(maps.Keys(all)), err
	}
	if known, found := r.ignored[root]; found || err != nil || top.open() != nil || top.inner == nil {
		return known, nil // a search says why a repository can't be read in the base
	}
	rules, added, err := r.rulesAndNewFiles(top, root)
	var matches []string
	if err == nil && len(added) > 0 {
		matches, err = newRepository(root).askWithRules(rules, slices.Collect(maps.Keys(added)), "check-ignore")
	}
	for _, name := range matches {
		path := filepath.Join(root, name)
		content, readErr := files.Disk{}.Read(path)
		_, linkErr := os.Readlink(path)
		switch _, isRepository := added[name+"/"]; {
		case linkErr == nil: // what CI writes through a link may end up anywhere
			all, listErr := untracked(root)
			paths, err = slices.AppendSeq(paths, maps.Keys(all)), errors.Join(err, listErr)
		case isRepository, readErr == nil && !isCheckedOutBlob(added[name], content):
			paths = append(paths, path)
		}
	}
	if err == nil {
		r.ignored[root] = paths
	}
	return paths, err
}

// rulesAndNewFiles returns the content of each .gitignore in the base, and the blob id, if any, of each file that git
// may no longer ignore. A repository's name ends with a slash.
func (r *Revision) rulesAndNewFiles(top *node, root string) (rules map[string][]byte, added map[string]string, err error) {
	rules, added = map[string][]byte{}, map[string]string{}
	hasNewRules := false
	for _, n := range top.inner.files {
		switch {
		case path.Base(n.name) != ignoreFile || n.isFolder():
		case r.IsUnknownButUntouched(n.path):
			rules[n.name] = []byte(allFiles)
		default:
			if rules[n.name], err = top.inner.file(n.id, n.path); err != nil {
				return nil, nil, err
			}
			hasNewRules = hasNewRules || !bytes.Equal(rules[n.name], regularFile(n.path))
		}
	}
	listing, err := output(root, "diff-index", "--cached", "-z", "--no-renames", "--ignore-submodules=none", top.inner.commit, "--")
	for record := range slices.Chunk(records(listing), 2) { // ":MODE MODE ID ID STATUS", and the path
		about, name := strings.Fields(record[0][1:]), record[1]
		hasNewRules = hasNewRules || path.Base(name) == ignoreFile
		switch was, is := mode(about[0]), mode(about[1]); {
		case was == submoduleMode && is != was:
			rules[path.Join(name, ignoreFile)], hasNewRules = []byte(allFiles), true
		case about[4] == "A" && (is == submoduleMode || is == linkMode):
			added[name+"/"] = ""
		case about[4] == "A":
			added[name] = about[3]
		}
	}
	if err == nil && hasNewRules {
		listing, err = output(root, "ls-files", "-z", "--others", "--exclude-standard")
		for _, name := range records(listing) {
			added[name] = ""
		}
	}
	return rules, added, err
}
