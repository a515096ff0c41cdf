package git

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"xmcplint/cmd/internal/files"
)

const ignoreFile = ".gitignore"

type workTree struct {
	tree
	base *Revision
}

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
	if known, found := r.ignored[root]; found || err != nil || top.open() != nil || top.inner == nil {
		return known, nil // a search says why a repository can't be read in the base
	}
	rules, hasNewRules, err := r.ignoreRules(top)
	staged, stagedErr := output(root, "diff-index", "--cached", "-z", "--no-renames", top.inner.commit, "--")
	added := map[string]string{}                           // the blob of each new file, if git has one
	for record := range slices.Chunk(records(staged), 2) { // ":MODE MODE ID ID STATUS", and the path
		about, name := strings.Fields(record[0]), record[1]
		hasNewRules = hasNewRules || path.Base(name) == ignoreFile
		if about[4] == "A" {
			added[name] = about[3]
		}
	}
	if err = errors.Join(err, stagedErr); err == nil && hasNewRules {
		var untracked string
		untracked, err = output(root, "ls-files", "-z", "--others", "--exclude-standard")
		for _, name := range records(untracked) {
			added[name] = ""
		}
	}
	matches, matchErr := matching(root, rules, slices.Collect(maps.Keys(added)))
	for _, name := range matches {
		if content, err := (files.Disk{}).Read(filepath.Join(root, name)); err == nil && !isCheckedOutBlob(added[name], content) {
			paths = append(paths, filepath.Join(root, name))
		}
	}
	if err = errors.Join(err, matchErr); err == nil {
		r.ignored[root] = paths
	}
	return paths, err
}

// ignoreRules returns the content of each .gitignore in the base by its name, and whether one differs on the disk.
func (r *Revision) ignoreRules(top *node) (rules map[string][]byte, haveChanged bool, err error) {
	rules = map[string][]byte{}
	for _, n := range top.inner.files {
		if path.Base(n.name) == ignoreFile && !n.isFolder() && !r.IsUntouchedOutsideCheckout(n.path) {
			content, err := top.inner.file(n.id, n.path)
			if err != nil {
				return nil, false, err
			}
			rules[n.name], haveChanged = content, haveChanged || !bytes.Equal(content, regularFile(n.path))
		}
	}
	return rules, haveChanged, nil
}

// matching returns the names that some rules ignore. Git reads rules only from a work tree, so they get an empty one.
func matching(root string, rules map[string][]byte, names []string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	gitFolder, err := output(root, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "xmcplint")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	for name, content := range rules {
		if err := files.Create(filepath.Join(folder, name), content); err != nil {
			return nil, err
		}
	}
	return checkIgnore(command(folder, "--git-dir="+gitFolder, "--work-tree=.", "check-ignore", "--no-index"), names)
}

// checkIgnore runs git check-ignore on some names, and returns those that are ignored.
func checkIgnore(cmd *exec.Cmd, names []string) ([]string, error) {
	// Without "./", git would read a leading colon as a pathspec.
	cmd.Args, cmd.Stdin = append(cmd.Args, "-z", "--stdin"), strings.NewReader("./"+strings.Join(names, "\x00./"))
	listing, err := outputOf(cmd)
	if errors.Is(err, errNo) {
		return nil, nil
	}
	return records(strings.ReplaceAll("\x00"+listing, "\x00./", "\x00")), err
}
