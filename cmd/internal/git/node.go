package git

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"xmcplint/cmd/internal/files"
)

// mode is the kind of an entry, as git prints it. Every other mode is a file.
type mode string

const (
	folderMode    mode = "040000"
	linkMode      mode = "120000"
	submoduleMode mode = "160000"
	onDisk        mode = "not listed"
)

// node is a file or a folder that git lists.
type node struct {
	// path is absolute, and has no link in it. name is what git calls it. A folder has no name and no id.
	path, name, id string
	mode           mode
	// repository is the one that lists the node. inner is the one that lists its files, if it is a top folder.
	repository, inner *repository
	children          map[string]*node
	// openOnce is set on a submodule.
	openOnce func() error
}

func (n *node) isFolder() bool { return n.mode == folderMode || n.mode == submoduleMode }

// add puts a file of a repository below its top, with the folders on the way.
func (n *node) add(r *repository, name, id string, kind mode) {
	for part := range strings.SplitSeq(name, "/") {
		child := n.children[part]
		if child == nil {
			child = &node{path: filepath.Join(n.path, part), mode: folderMode, repository: r}
			if filepath.Base(child.path) != part { // such as a name that Windows can't have
				return
			}
			if n.children == nil {
				n.children = map[string]*node{}
			}
			n.children[part] = child
		}
		n = child
	}
	n.name, n.id, n.mode, r.files = name, id, kind, append(r.files, n)
	if kind == submoduleMode {
		n.openOnce, r.submodules = sync.OnceValue(n.openSubmodule), append(r.submodules, n)
	}
}

// open lists the files of a submodule when they are first needed.
func (n *node) open() error {
	if n.openOnce == nil {
		return nil
	}
	return n.openOnce()
}

// fill adds the files of a commit.
func (n *node) fill(r *repository, commit string) error {
	n.inner, r.commit = r, commit
	listing, err := r.output("ls-tree", "-r", "-z", "--full-tree", commit)
	for _, record := range records(listing) {
		about, name, _ := strings.Cut(record, "\t") // about is "MODE TYPE ID"
		fields := strings.Fields(about)
		n.add(r, name, fields[2], mode(fields[0]))
	}
	return err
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

func (n *node) named(test func(path string) bool) (found []string) {
	if !n.isFolder() && test(n.path) {
		return []string{n.path}
	}
	_ = n.open() // a search reports the error, if the submodule matters
	for name, child := range n.children {
		if !slices.Contains(files.NeverSearched, name) {
			found = append(found, child.named(test)...)
		}
	}
	return found
}

func (n *node) hasSameContent(other *node) bool {
	return n.id == other.id && (n.mode != folderMode || maps.EqualFunc(n.children, other.children, (*node).hasSameContent))
}
