package git

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
)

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
		// Git keeps the repository of a submodule that was moved or removed.
		root, err = n.objects.gitPath("--git-path", "modules/"+name)
		if isFolder, _ := r.outside.IsFolder(root); err != nil || !isFolder {
			return errors.New("the submodule has changed, but it is not checked out; " +
				"run git submodule update --init, or add it to exclude in the config")
		}
	}
	repository := &objects{root: root, isGitFolder: root != n.path}
	r.repositories = append(r.repositories, repository)
	if err := n.fill(repository, n.id); err != nil {
		return fmt.Errorf("can't read the submodule's commit %.10s; "+
			"fetch its history, or add it to exclude in the config (%w)", n.id, err)
	}
	return nil
}
