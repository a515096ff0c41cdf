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

// everything is the rule that stands in for those that are unknown.
var everything = []byte("*")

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
	if known, found := r.ignored[root]; found || !files.Within(r.top.path, root) || r.top.inner == nil {
		return known, nil
	}
	c, err := r.readIgnoreChange(root)
	if err == nil && c.hasNewRules {
		var untracked string
		untracked, err = output(root, "ls-files", "-z", "--others", "--exclude-standard")
		for _, name := range records(untracked) {
			c.added[name] = ""
		}
	}
	if err != nil {
		return nil, err
	}
	matches, err := matching(root, c.rules, slices.Collect(maps.Keys(c.added)))
	for _, name := range matches {
		path, isRepository := filepath.Join(root, name), strings.HasSuffix(name, "/")
		if content, err := (files.Disk{}).Read(path); isRepository || err == nil && !isCheckedOutBlob(c.added[name], content) {
			paths = append(paths, path)
		}
	}
	if err == nil {
		r.ignored[root] = paths
	}
	return paths, err
}

// ignoreChange is what a change does to the files that a repository ignores.
type ignoreChange struct {
	// rules has the content of each .gitignore in the base, by its name.
	rules       map[string][]byte
	hasNewRules bool
	// added has the blob id of each new file, or "" if git has none.
	added map[string]string
}

func (r *Revision) readIgnoreChange(root string) (*ignoreChange, error) {
	c := &ignoreChange{rules: map[string][]byte{}, added: map[string]string{}}
	top, err := r.find(root)
	if err != nil || top.open() != nil || top.inner == nil { // the base does not have this repository
		c.rules[ignoreFile], c.hasNewRules = everything, true
		return c, nil
	}
	for _, n := range top.inner.files {
		switch {
		case path.Base(n.name) != ignoreFile || n.isFolder():
		case r.IsUnknownButUntouched(n.path):
			c.rules[n.name] = everything
		default:
			if c.rules[n.name], err = top.inner.file(n.id, n.path); err != nil {
				return nil, err
			}
			c.hasNewRules = c.hasNewRules || !bytes.Equal(c.rules[n.name], regularFile(n.path))
		}
	}
	staged, err := output(root, "diff-index", "--cached", "-z", "--no-renames", top.inner.commit, "--")
	for record := range slices.Chunk(records(staged), 2) { // ":MODE MODE ID ID STATUS", and the path
		about, name := strings.Fields(record[0][1:]), record[1]
		was, is := mode(about[0]), mode(about[1])
		c.hasNewRules = c.hasNewRules || path.Base(name) == ignoreFile
		if is == linkMode || was == submoduleMode && is != was { // a file may now be where no rule expects it
			c.rules[ignoreFile], c.hasNewRules = everything, true
		} else if about[4] == "A" {
			c.added[name] = about[3]
		}
	}
	return c, err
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
