package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"xmcplint/cmd/internal/discovery"
	"xmcplint/cmd/internal/files"
	"xmcplint/lint"
	"xmcplint/lint/bundle"
	"xmcplint/mapper/azure"
)

// reach decides which files a $ref may lead to. Whoever can change a document must not be able to
// copy the machine's credentials into a report or a bundle. It is safe for concurrent use.
type reach struct {
	tree files.Tree
	root string
	// allowed are the real paths that the command line names.
	allowed []string
	tracked bool

	mutex sync.Mutex
	// ignored has git's answer for each repository that was asked.
	ignored map[string]func() (map[string]bool, error)
}

func newReach(tree files.Tree, root string, options Options) *reach {
	r := &reach{tree: tree, root: root, tracked: options.Tracked, ignored: map[string]func() (map[string]bool, error){}}
	for _, path := range options.Allowed {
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
	return lint.NotAllowedError(fmt.Sprintf("%s; to read it anyway, pass %s %s", b.cause, flag, nameOf(b.path)))
}

// barrierTo returns nil if a listener may refer to the file with this real path.
func (r *reach) barrierTo(path, listenerPath string) *barrier {
	boundary := r.boundaryFor(path, listenerPath)
	if boundary == "" {
		return &barrier{"it is outside the repository", filepath.Dir(path), true}
	}
	if b := hiddenBarrier(boundary, path); b != nil && !r.isAllowedFrom(b.path, path) {
		return b
	}
	return r.gitBarrierTo(path, listenerPath)
}

// barrierToOutput allows a hidden file that is a bundle. Otherwise it would silently never be checked.
func (r *reach) barrierToOutput(path, listenerPath string) *barrier {
	b := r.barrierTo(path, listenerPath)
	if b != nil && r.boundaryFor(path, listenerPath) != "" && r.gitBarrierTo(path, listenerPath) == nil {
		if content, _ := r.tree.Read(path); bundle.MayHaveMarker(content) {
			return nil
		}
	}
	return b
}

// boundaryFor returns "" if the path is neither in the listener's repository nor allowed.
func (r *reach) boundaryFor(path, listenerPath string) string {
	if own := r.tree.Real(boundaryOf(r.root, listenerPath)); isInside(own, path) {
		return own
	}
	return r.grantFor(path)
}

// grantFor returns the allowed path that is nearest to a file, or "".
func (r *reach) grantFor(path string) (grant string) {
	for _, allowed := range r.allowed {
		if isInside(allowed, path) && len(allowed) > len(grant) {
			grant = allowed
		}
	}
	return grant
}

// isAllowedFrom reports whether the user has allowed a file by naming a barrier's path, or one below it.
func (r *reach) isAllowedFrom(barrierPath, path string) bool {
	grant := r.grantFor(path)
	return grant != "" && files.Within(barrierPath, grant)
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

// gitBarrierTo asks the repository of each folder on the way, since git does not look into a submodule.
func (r *reach) gitBarrierTo(path, listenerPath string) *barrier {
	cause := "git ignores it, so it may hold secrets"
	if r.tracked {
		cause = "it is not in git, and --tracked is set"
	}
	boundary := r.boundaryFor(path, listenerPath)
	for _, step := range between(boundary, path) {
		repository := files.RepoRoot(filepath.Dir(step))
		if repository == "" {
			break
		}
		switch ignored, err := r.ignoredIn(repository); {
		case err != nil && !r.isAllowedFrom(boundary, path):
			return &barrier{"git can't say whether it ignores the file (" + err.Error() + ")", boundary, true}
		case !ignored[step]:
		case step == path && !r.isAllowedFrom(filepath.Dir(path), path): // a pattern may match many files in a folder
			return &barrier{cause, path, false}
		case step != path && !r.isAllowedFrom(step, path):
			return &barrier{cause, step, true}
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

// mayFix refuses a file outside the repository that only a link has led to, unless the command line allows it.
func (l *loader) mayFix(name string) error {
	path := l.PathOf(name)
	if name == discovery.StdinName || l.reach.boundaryFor(l.Plan.Tree.Real(path), path) != "" {
		return nil
	}
	return errors.New("this file is a link that leads out of the repository; name its target to fix it")
}
