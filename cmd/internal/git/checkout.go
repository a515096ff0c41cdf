package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/document"
)

// readCheckout lists what git takes the working tree to have, although the disk lacks it: the files that a
// sparse checkout leaves out, and the links that git writes as files if core.symlinks is false.
func readCheckout(root string) (tree, error) {
	t := newTree(root)
	t.isPartial = true
	listing, err := output(root, "ls-files", "-z", "-t", "--stage")
	for _, record := range records(listing) {
		about, name, _ := strings.Cut(record, "\t") // about is "TAG MODE ID STAGE"
		fields := strings.Fields(about)
		isSkipped, kind, id := fields[0] == "S", mode(fields[1]), fields[2]
		if isSkipped && !exists(filepath.Join(root, name)) || kind == linkMode && isBlob(id, regularFile(filepath.Join(root, name))) {
			t.top.add(t.top.repository, name, id, kind)
		}
	}
	return t, err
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
// Searches skip it on both sides, since a partial clone does not have its files.
func (r *Revision) IsUntouchedOutsideCheckout(path string) bool {
	is := r.checkout.absent(path)
	if is == nil {
		return false
	}
	was, _, err := r.descend(path)
	return err == nil && was.hasSameContent(is)
}

// WorkTree returns the working tree as git sees it, so that only real changes differ from the revision.
func (r *Revision) WorkTree(disk files.Tree) files.Tree {
	return workTree{tree{r.checkout.top, disk, true}, r}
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
		if n.mode == linkMode || !files.IsYAMLOrJSON(n.path) {
			continue
		}
		content, err := n.repository.blob(n.id)
		text := document.NewSource(n.path, content).Text
		if err != nil || slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			return n.path
		}
	}
	return ""
}
