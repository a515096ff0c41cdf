package git

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/wording"
)

// Revision is a [files.Tree] with the repository as it was at one commit, and the disk around it.
type Revision struct {
	// Note tells the user which commit was chosen, if it is not simply the one that they named.
	Note string

	top      *node
	checkout *checkout

	// mutex guards the submodules, which are opened when they are first used.
	mutex        sync.Mutex
	repositories []*objects

	// ignored has the results of [Revision.ignoredByBase].
	ignoredMutex sync.Mutex
	ignored      map[string][]string
}

// mode is the kind of an entry, as git ls-tree prints it. Every other mode is a file.
type mode string

const (
	folderMode    mode = "040000"
	linkMode      mode = "120000"
	submoduleMode mode = "160000"
)

// node is a file or a folder of the commit.
type node struct {
	// path is absolute, and has no link in it.
	path, id string
	mode     mode
	// objects is the repository that lists the node.
	objects  *objects
	children map[string]*node
	// repository is set on the top folder and on a submodule, once their files are listed.
	repository *objects
	// unreadable is set on a submodule that could not be opened.
	unreadable error
}

func (n *node) isFolder() bool { return n.mode == folderMode || n.mode == submoduleMode }

// Open lists the files of the commit that the working tree should be compared with; see [chooseBase].
// The caller must close the result.
func Open(folder, ref string) (*Revision, error) {
	root := files.RepoRoot(folder)
	if root == "" {
		return nil, fmt.Errorf("%w %s: this folder is not in a git repository", ErrUnknownRevision, wording.Quote(ref))
	}
	base, err := chooseBase(root, ref)
	if err != nil {
		return nil, err
	}
	repository := newObjects(root, false)
	r := &Revision{Note: base.note, repositories: []*objects{repository}, ignored: map[string][]string{}}
	r.top = &node{path: root, mode: folderMode, objects: repository}
	var both errgroup.Group
	both.Go(func() (err error) {
		r.checkout, err = readCheckout(repository, base.commit)
		return err
	})
	if base.commit != "" {
		both.Go(func() error { return r.top.fill(repository, base.commit) })
	}
	if err := both.Wait(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close ends the git processes that serve the files.
func (r *Revision) Close() {
	for _, repository := range r.repositories {
		repository.stop()
	}
}

// fill adds the files of a commit below a folder.
func (n *node) fill(repository *objects, commit string) error {
	listing, err := outputOf(repository.command("ls-tree", "-r", "-t", "-z", "--full-tree", commit))
	if err != nil {
		return err
	}
	n.children, n.repository, repository.commit = map[string]*node{}, repository, commit
	folders := map[string]*node{n.path: n}
	for _, record := range records(listing) {
		// "MODE TYPE ID", a tab, and the path. A folder comes before its content.
		about, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about)
		child := &node{path: filepath.Join(n.path, name), id: fields[2], mode: mode(fields[0]), objects: repository}
		if child.mode == folderMode {
			child.children, folders[child.path] = map[string]*node{}, child
		} else {
			repository.names = append(repository.names, name)
		}
		if parent := folders[filepath.Dir(child.path)]; parent != nil { // nil for a name that Windows can't have
			parent.children[filepath.Base(child.path)] = child
		}
	}
	return nil
}

// child ignores letter case if it must: on Windows and macOS, git keeps the old spelling of a renamed file.
func (n *node) child(name string) *node {
	if exact := n.children[name]; exact != nil {
		return exact
	}
	var found *node
	for other, child := range n.children {
		if strings.EqualFold(other, name) && (found == nil || child.path < found.path) &&
			!areDifferentFiles(child.path, filepath.Join(n.path, name)) {
			found = child
		}
	}
	return found
}

func areDifferentFiles(a, b string) bool {
	infoA, errA := os.Lstat(a)
	infoB, errB := os.Lstat(b)
	return errA == nil && errB == nil && !os.SameFile(infoA, infoB)
}

// outsideError is returned for a path that leads out of the repository.
type outsideError struct{ path string }

func (outsideError) Error() string { return "it is outside the git repository" }

const maxLinks = 40

// find follows the links on a path as they were in the commit.
func (r *Revision) find(path string) (*node, error) {
	for range maxLinks {
		n, rest, err := r.descend(path)
		if err != nil || n.mode != linkMode {
			return n, err
		}
		target, err := n.objects.blob(n.id)
		if err != nil {
			return nil, err
		}
		path = filepath.Join(files.Absolute(filepath.Dir(n.path), string(target)), filepath.Join(rest...))
	}
	return nil, fs.ErrNotExist
}

// descend stops at the first link, and returns the names that remain.
func (r *Revision) descend(path string) (n *node, rest []string, err error) {
	inside, isInside := r.enter(path)
	if !isInside {
		return nil, nil, outsideError{path}
	}
	if relative := files.Relative(r.top.path, inside); relative != "." {
		rest = strings.Split(relative, "/")
	}
	for n = r.top; len(rest) > 0 && n.mode != linkMode; rest = rest[1:] {
		if err := r.openSubmodule(n); err != nil {
			return nil, nil, err
		}
		n = n.child(rest[0])
		if n == nil {
			return nil, nil, fs.ErrNotExist
		}
	}
	return n, rest, nil
}

// enter follows the links on the disk that lead from outside into the repository.
func (r *Revision) enter(path string) (inside string, isInside bool) {
	if files.Within(r.top.path, path) {
		return path, true
	}
	for _, parent := range slices.Backward(files.Upward(path)) {
		if realParent := files.Real(parent); files.Within(r.top.path, realParent) {
			return filepath.Join(realParent, files.Relative(parent, path)), true
		}
	}
	return "", false
}

// Read implements [files.Tree].
func (r *Revision) Read(path string) ([]byte, error) {
	n, err := r.find(path)
	if outside, isOutside := errors.AsType[outsideError](err); isOutside {
		return files.Disk{}.Read(outside.path)
	}
	if err != nil {
		return nil, err
	}
	if n.isFolder() {
		return nil, fs.ErrNotExist
	}
	return n.objects.file(n.id, n.path)
}

// List implements [files.Tree]. Like [files.Disk.List], it leaves out broken links and links to folders.
func (r *Revision) List(folder string) ([]files.Entry, error) {
	n, err := r.find(folder)
	if outside, isOutside := errors.AsType[outsideError](err); isOutside {
		return files.Disk{}.List(outside.path)
	}
	if err == nil {
		err = r.openSubmodule(n)
	}
	if err != nil {
		return nil, err
	}
	entries := make([]files.Entry, 0, len(n.children))
	for name, child := range n.children {
		if child.mode == linkMode {
			if isFolder, err := r.IsFolder(child.path); isFolder || errors.Is(err, fs.ErrNotExist) {
				continue
			}
		}
		entries = append(entries, files.Entry{Name: name, IsFolder: child.isFolder(), IsLink: child.mode == linkMode})
	}
	slices.SortFunc(entries, func(a, b files.Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, nil
}

// IsFolder implements [files.Tree].
func (r *Revision) IsFolder(path string) (bool, error) {
	n, err := r.find(path)
	if outside, isOutside := errors.AsType[outsideError](err); isOutside {
		return files.Disk{}.IsFolder(outside.path)
	}
	return err == nil && n.isFolder(), err
}

// Real implements [files.Tree].
func (r *Revision) Real(path string) string {
	n, err := r.find(path)
	if outside, isOutside := errors.AsType[outsideError](err); isOutside {
		return files.Real(outside.path)
	}
	if err != nil {
		return path
	}
	return n.path
}

// Ignored implements [files.Tree]. What was committed is not ignored.
func (r *Revision) Ignored(string) (map[string]bool, error) { return nil, nil }

// GoneFiles returns the commit's YAML and JSON files that the working tree doesn't have, in order.
func (r *Revision) GoneFiles() (gone []string) {
	var add func(folder *node)
	add = func(folder *node) {
		for name, child := range folder.children {
			if child.mode == submoduleMode && !r.checkout.has(child.path) {
				_ = r.openSubmodule(child) // a search reports the error, if the submodule matters
			}
			if child.isFolder() && !slices.Contains(files.NeverSearched, name) {
				add(child)
			} else if files.IsYAMLOrJSON(name) && !r.checkout.has(child.path) {
				gone = append(gone, child.path)
			}
		}
	}
	add(r.top)
	slices.Sort(gone)
	return gone
}
