package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"xmcplint/cmd/internal/files"
)

// ErrNotCheckedOut is returned for a submodule whose files at the revision are unknown.
var ErrNotCheckedOut = errors.New("the submodule has changed, but it is not checked out; " +
	"run git submodule update --init, or add it to exclude in the config")

// openSubmodule lists a submodule's files at the commit that the revision recorded for it.
func (n *node) openSubmodule() error {
	root := n.path
	if files.RepoRoot(root) != root {
		// If it is not checked out and has not changed, it is equally empty on both sides. Its parent may have moved or be gone.
		inHead := filepath.Join(n.repository.root, n.name)
		staged, _ := n.repository.output("--literal-pathspecs", "ls-files", "-z", "--stage", "--", n.name)
		if strings.HasSuffix(staged, n.id+" 0\t"+n.name+"\x00") && files.RepoRoot(inHead) == n.repository.root {
			return nil
		}
		if root = n.repository.findSubmodule(n.name); root == "" {
			return ErrNotCheckedOut
		}
	} else if n.repository.commit == "" {
		return n.fillAbsent(newRepository(root))
	}
	if err := n.fill(newRepository(root), n.id); err != nil {
		return fmt.Errorf("can't read the submodule's commit %.10s; fetch its history, or add it to exclude in the config (%w)", n.id, err)
	}
	return nil
}

// findSubmodule returns the work tree or the git folder of a submodule that has left its path in the commit, or "".
func (r *repository) findSubmodule(oldPath string) string {
	// Its name is its first path, unless it was given another.
	name := oldPath
	listing, _ := r.output("config", "-z", "--blob", r.commit+":.gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	for _, record := range records(listing) {
		if key, isSame := strings.CutSuffix(record, ".path\n"+oldPath); isSame {
			name = strings.TrimPrefix(key, "submodule.")
		}
	}
	path, _ := r.output("config", "--file", ".gitmodules", "--get", "submodule."+name+".path") // the file may be missing
	if folder := filepath.Join(r.root, path); filepath.IsLocal(path) && files.RepoRoot(folder) == folder {
		return folder
	}
	// Git keeps the repository of a submodule that was removed.
	if folder, err := r.gitPath("--git-path", "modules/"+name); err == nil && filepath.IsLocal(name) && exists(folder) {
		return folder
	}
	return ""
}

// absentSubmodules returns the names of those that are not checked out, although their folders have files.
func absentSubmodules(root string) (names []string) {
	if exists(filepath.Join(root, ".gitmodules")) {
		_ = newRepository(root).eachStaged(func(name, _ string, kind mode, _ bool) { // the caller's own command fails too
			if path := filepath.Join(root, name); kind == submoduleMode && files.RepoRoot(path) != path && exists(path) && !isEmptyFolder(path) {
				names = append(names, name)
			}
		})
	}
	return names
}

func isEmptyFolder(path string) bool {
	entries, err := os.ReadDir(path)
	return err == nil && len(entries) == 0
}
