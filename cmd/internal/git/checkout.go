package git

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/document"
)

// readCheckout lists what git takes the working tree to have, although the disk lacks it: the files that a
// sparse checkout leaves out, and the links that the disk can't follow.
func readCheckout(root string) (tree, error) {
	t := newTree(root)
	t.isPartial = true
	return t, t.top.fillAbsent(t.top.repository)
}

// fillAbsent also adds the submodules that are checked out, since each may be sparse too.
func (n *node) fillAbsent(r *repository) error {
	n.inner = r
	return r.eachStaged(func(name, id string, kind mode, isSkipped bool) {
		if !isSkipped && kind != linkMode && kind != submoduleMode {
			return
		}
		path := filepath.Join(n.path, name)
		if isSkipped && !exists(path) || kind == linkMode && deadLink(path) != "" || kind == submoduleMode && files.RepoRoot(path) == path {
			n.add(r, name, id, kind)
		}
	})
}

func (r *repository) eachStaged(visit func(name, id string, kind mode, isSkipped bool)) error {
	listing, err := r.output("ls-files", "-z", "-t", "--stage")
	for _, record := range records(listing) {
		about, name, _ := strings.Cut(record, "\t") // about is "TAG MODE ID STAGE"
		fields := strings.Fields(about)
		visit(name, fields[2], mode(fields[1]), fields[0] == "S")
	}
	return err
}

// deadLink returns the target of a link that leads to nothing on the disk, or that git has
// written as a file because core.symlinks is false. A document in the place of a link has no target.
func deadLink(path string) string {
	if _, err := os.Stat(path); err != nil {
		target, _ := os.Readlink(path)
		return target
	}
	if content := regularFile(path); !bytes.ContainsAny(content, "\n{") {
		return string(content)
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// absent returns nil unless a sparse checkout leaves out a file or a whole folder.
func (t tree) absent(path string) *node {
	if len(t.top.children) > 0 {
		if n, rest, err := t.descend(path); err == nil && n.mode != onDisk && len(rest) == 0 && !exists(path) {
			return n
		}
	}
	return nil
}

// IsUntouchedOutsideCheckout reports whether a sparse checkout leaves out a path in which nothing has changed.
func (r *Revision) IsUntouchedOutsideCheckout(path string) bool {
	is := r.checkout.absent(path)
	if is == nil {
		return false
	}
	was, _, err := r.descend(path)
	return err == nil && was.hasSameContent(is)
}

// IsUnknownButUntouched holds if git can't read such a path either, as in a partial clone. Searches skip it on both sides.
func (r *Revision) IsUnknownButUntouched(path string) bool {
	if !r.IsUntouchedOutsideCheckout(path) {
		return false
	}
	if r.isPartialClone || r.checkout.absent(path).isFolder() {
		return r.isPartialClone
	}
	_, err := r.Read(path)
	return err != nil
}

// WorkTree returns the working tree as git sees it, so that only real changes differ from the revision.
func (r *Revision) WorkTree(disk files.Tree) files.Tree {
	return workTree{tree{r.checkout.top, disk, true}, r}
}

type workTree struct {
	tree
	base *Revision
}

// Read tells a file that is missing from one in a submodule that is not checked out.
func (w workTree) Read(path string) ([]byte, error) {
	content, err := w.tree.Read(path)
	isInAbsent := func(n *node) bool { return files.Within(n.path, w.Real(path)) && isEmptyFolder(n.path) }
	if errors.Is(err, fs.ErrNotExist) && slices.ContainsFunc(w.base.top.repository.submodules, isInAbsent) {
		err = errors.New("it is in a submodule that is not checked out; run git submodule update --init")
	}
	return content, err
}

// MentionOutsideCheckout returns a YAML or JSON file that a sparse checkout
// leaves out, and that may have one of these names in its text. It returns "" if there is none.
func MentionOutsideCheckout(folder string, names []string) string {
	root := files.RepoRoot(folder)
	if root == "" {
		return ""
	}
	checkout, _ := readCheckout(root) // a check does not need git
	defer checkout.top.repository.stop()
	for _, n := range checkout.top.repository.files {
		if n.isFolder() || !files.IsYAMLOrJSON(n.path) {
			continue
		}
		content, err := n.repository.file(n.id, n.path)
		text := document.NewSource(n.path, content).Text
		if err != nil || slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			return n.path
		}
	}
	return ""
}
