package git

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
)

const ignoreFile = ".gitignore"

// ignoredByBase returns the files of a repository that the base's rules ignore, and whose content git does not have.
//
// A change can make git stop ignoring a file that CI fills with secrets: it can edit a .gitignore, or commit an empty
// file under that name.
func (r *Revision) ignoredByBase(root string) ([]string, error) {
	r.ignoredMutex.Lock()
	defer r.ignoredMutex.Unlock()
	if known, found := r.ignored[root]; found || root == "" {
		return known, nil
	}
	top, err := r.find(root)
	if err != nil || r.openSubmodule(top) != nil || top.repository == nil {
		return nil, nil // the base does not have this repository, or a search says why it can't be read
	}
	staged, err := top.repository.stagedChanges(root)
	if err != nil {
		return nil, err
	}
	rules, hasNewRules, err := r.ignoreRules(top)
	if err != nil {
		return nil, err
	}
	names := slices.Collect(maps.Keys(staged.added))
	if hasNewRules || staged.changesRules {
		listing, err := output(root, "ls-files", "-z", "--others", "--exclude-standard")
		if err != nil {
			return nil, err
		}
		names = append(names, records(listing)...)
	}
	matches, err := matching(root, rules, names)
	var paths []string
	for _, name := range matches {
		path := filepath.Join(root, name)
		if content, err := (files.Disk{}).Read(path); err == nil && !isCheckedOutBlob(staged.added[name], content) {
			paths = append(paths, path)
		}
	}
	if err == nil {
		r.ignored[root] = paths
	}
	return paths, err
}

// stagedChanges are the differences between a commit and the index.
type stagedChanges struct {
	// added has the blob id of each new file.
	added        map[string]string
	changesRules bool
}

func (o *objects) stagedChanges(root string) (stagedChanges, error) {
	changes := stagedChanges{added: map[string]string{}}
	listing, err := output(root, "diff-index", "--cached", "-z", "--no-renames", o.commit, "--")
	for record := range slices.Chunk(records(listing), 2) { // ":MODE MODE ID ID STATUS", and the path
		about, name := strings.Fields(record[0]), record[1]
		changes.changesRules = changes.changesRules || path.Base(name) == ignoreFile
		if about[4] == "A" {
			changes.added[name] = about[3]
		}
	}
	return changes, err
}

// ignoreRules returns the content of each .gitignore in the base by its name, and whether one differs on the disk.
func (r *Revision) ignoreRules(top *node) (rules map[string][]byte, haveChanged bool, err error) {
	rules = map[string][]byte{}
	for _, name := range top.repository.names {
		if path.Base(name) != ignoreFile {
			continue
		}
		file := filepath.Join(top.path, name)
		if r.IsUntouchedOutsideCheckout(file) {
			continue
		}
		if rules[name], err = r.Read(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, false, err
		}
		working, _ := files.Disk{}.Read(file) // a missing file has no rules
		haveChanged = haveChanged || !bytes.Equal(working, rules[name])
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
		if !filepath.IsLocal(name) {
			continue
		}
		if err := files.Create(filepath.Join(folder, name), content); err != nil {
			return nil, err
		}
	}
	return checkIgnore(command(folder, "--git-dir="+gitFolder, "--work-tree=.", "check-ignore", "--no-index"), names)
}

// checkIgnore runs git check-ignore on some names, and returns those that are ignored.
func checkIgnore(cmd *exec.Cmd, names []string) ([]string, error) {
	var input strings.Builder
	for _, name := range names {
		input.WriteString("./" + name + "\x00") // git would read a leading colon as a pathspec
	}
	cmd.Args, cmd.Stdin = append(cmd.Args, "-z", "--stdin"), strings.NewReader(input.String())
	listing, err := outputOf(cmd)
	if errors.Is(err, errNo) {
		return nil, nil
	}
	ignored := records(listing)
	for i, name := range ignored {
		ignored[i] = strings.TrimPrefix(name, "./")
	}
	return ignored, err
}
