package workspace

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/azure"
)

// reach decides which files a $ref may lead to. Whoever can change a document must not be able to
// copy the machine's credentials into a report or a bundle. It is safe for concurrent use.
type reach struct {
	tree files.Tree
	root string
	// allowed are the real paths that the command line names.
	allowed []string

	mutex sync.Mutex
	// ignored has git's answer for each repository that was asked.
	ignored map[string]func() (map[string]bool, error)
}

func newReach(tree files.Tree, root string, allowed []string) *reach {
	r := &reach{tree: tree, root: root, ignored: map[string]func() (map[string]bool, error){}}
	for _, path := range allowed {
		r.allowed = append(r.allowed, tree.Real(path))
	}
	return r
}

// barrier is a reason why a file is not read. The user lifts it by allowing its path, or one below it.
type barrier struct {
	cause, path string
	isFolder    bool
}

func (b *barrier) refusal(nameOf func(string) string) error {
	flag := "--allow-file"
	if b.isFolder {
		flag = "--allow-folder"
	}
	return fmt.Errorf("%s; to read it anyway, pass %s %s", b.cause, flag, nameOf(b.path))
}

// barrierTo returns nil if a listener may refer to the file with this real path.
func (r *reach) barrierTo(path, listenerPath string) *barrier {
	boundary := r.tree.Real(boundaryOf(r.root, listenerPath))
	// grant is the nearest path to the file that the user has allowed.
	grant := ""
	for _, allowed := range r.allowed {
		if isInside(allowed, path) && len(allowed) > len(grant) {
			grant = allowed
		}
	}
	if !isInside(boundary, path) {
		boundary = grant
	}
	if boundary == "" {
		return &barrier{"it is outside the repository", filepath.Dir(path), true}
	}
	isLifted := func(b *barrier) bool { return b == nil || grant != "" && files.Within(b.path, grant) }
	if b := hiddenBarrier(boundary, path); !isLifted(b) {
		return b
	}
	if b := r.gitBarrier(boundary, path); !isLifted(b) {
		return b
	}
	return nil
}

// hiddenBarrier returns the innermost one.
func hiddenBarrier(boundary, path string) *barrier {
	switch name := filepath.Base(path); {
	case azure.MayHoldSecrets(name):
		return &barrier{"a file with this name may hold secrets", path, false}
	case strings.HasPrefix(name, "."):
		return &barrier{"it is a hidden file, which may hold secrets", path, false}
	}
	for _, folder := range between(boundary, path)[1:] {
		if strings.HasPrefix(filepath.Base(folder), ".") {
			return &barrier{"it is in a hidden folder, which may hold secrets", folder, true}
		}
	}
	return nil
}

// gitBarrier asks the repository of each folder on the way, since git does not look into a submodule.
func (r *reach) gitBarrier(boundary, path string) *barrier {
	for _, step := range between(boundary, path) {
		repository := files.RepoRoot(filepath.Dir(step))
		if repository == "" {
			break
		}
		folder := step
		if step == path {
			folder = filepath.Dir(path)
		}
		switch ignored, err := r.ignoredIn(repository); {
		case err != nil:
			return &barrier{"git can't say whether it ignores the file (" + err.Error() + ")", boundary, true}
		case ignored[step]:
			return &barrier{"git ignores it or, with --tracked, does not track it, so it may hold secrets", folder, true}
		}
	}
	return nil
}

func (r *reach) ignoredIn(repository string) (map[string]bool, error) {
	r.mutex.Lock()
	if r.ignored[repository] == nil {
		r.ignored[repository] = sync.OnceValues(func() (map[string]bool, error) { return r.tree.Ignored(repository) })
	}
	ask := r.ignored[repository]
	r.mutex.Unlock()
	return ask()
}

// between returns a path, and then the folders above it that are below the boundary.
func between(boundary, path string) []string {
	upward := files.Upward(path)
	return upward[:max(1, slices.Index(upward, boundary))]
}

// boundaryOf returns the folder that a listener's parts must be in: the workspace's root or, for a listener
// elsewhere, its own repository or folder.
func boundaryOf(root, listenerPath string) string {
	if files.Within(root, listenerPath) {
		return root
	}
	folder := filepath.Dir(listenerPath)
	return cmp.Or(files.RepoRoot(folder), folder)
}

// isInside is false for the names that Windows reserves for devices, too.
func isInside(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
