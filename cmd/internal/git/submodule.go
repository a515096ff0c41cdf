package git

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
)

// ErrNotCheckedOut is returned for a submodule whose files at the revision are unknown.
var ErrNotCheckedOut = errors.New("the submodule has changed, but it is not checked out; " +
	"run git submodule update --init, or add it to exclude in the config")

// openSubmodule lists a submodule's files at the commit that the revision recorded for it.
func (r *Revision) openSubmodule(n *node) error {
	if n.mode != submoduleMode {
		return nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if n.children == nil && n.unreadable == nil {
		n.unreadable = r.fillSubmodule(n)
	}
	return n.unreadable
}

func (r *Revision) fillSubmodule(n *node) error {
	name := files.Relative(n.objects.root, n.path)
	root := n.path
	if files.RepoRoot(n.path) != n.path {
		// If it is not checked out and has not changed, it is equally empty on both sides.
		staged, err := output(n.objects.root, "--literal-pathspecs", "ls-files", "--stage", "--", name)
		if err == nil && slices.Contains(strings.Fields(staged), n.id) {
			n.children = map[string]*node{}
			return nil
		}
		if root = n.objects.findSubmodule(name); root == "" {
			return ErrNotCheckedOut
		}
	}
	repository := newObjects(root, files.RepoRoot(root) != root)
	r.repositories = append(r.repositories, repository)
	if err := n.fill(repository, n.id); err != nil {
		return fmt.Errorf("can't read the submodule's commit %.10s; "+
			"fetch its history, or add it to exclude in the config (%w)", n.id, err)
	}
	return nil
}

// findSubmodule returns the work tree or the git folder of a submodule that has left its path in the commit, or "".
func (o *objects) findSubmodule(oldPath string) string {
	// Its name is its first path, unless it was given another.
	name := oldPath
	for candidate, path := range o.submodulePaths("--blob", o.commit+":.gitmodules") {
		if path == oldPath {
			name = candidate
		}
	}
	if path := o.submodulePaths("--file", ".gitmodules")[name]; filepath.IsLocal(path) {
		if folder := filepath.Join(o.root, path); files.RepoRoot(folder) == folder {
			return folder
		}
	}
	// Git keeps the repository of a submodule that was removed.
	if folder, err := o.gitPath("--git-path", "modules/"+name); err == nil && filepath.IsLocal(name) && exists(folder) {
		return folder
	}
	return ""
}

// submodulePaths returns the path of each submodule in a .gitmodules, by name. The flags say which one to read.
func (o *objects) submodulePaths(flags ...string) map[string]string {
	args := slices.Concat([]string{"config", "-z"}, flags, []string{"--get-regexp", `^submodule\..*\.path$`})
	listing, _ := outputOf(o.command(args...)) // the file may be missing
	paths := map[string]string{}
	for _, record := range records(listing) {
		key, path, _ := strings.Cut(record, "\n")
		paths[strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")] = path
	}
	return paths
}
