package git

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
)

// tree is a [files.Tree] with the files that git lists, and the disk around them.
type tree struct {
	top  *node
	disk files.Tree
	// isPartial is set if the disk also has what is not listed inside the repository.
	isPartial bool
}

func newTree(root string) tree {
	return tree{top: &node{path: root, mode: folderMode, repository: newRepository(root)}, disk: files.Disk{}}
}

const maxLinks = 40

// find follows the links on a path. Where that leads out of the listed files, the node has the mode onDisk.
func (t tree) find(path string) (*node, error) {
	for range maxLinks {
		n, rest, err := t.descend(path)
		if err != nil || n.mode != linkMode {
			return n, err
		}
		var target []byte
		if t.isPartial && exists(n.path) {
			target = []byte(deadLink(n.path))
		} else if target, err = n.repository.blob(n.id); err != nil {
			return nil, err
		}
		path = filepath.Join(files.Absolute(filepath.Dir(n.path), string(target)), filepath.Join(rest...))
	}
	return nil, fs.ErrNotExist
}

// descend stops at the first link, and returns the names that remain.
func (t tree) descend(path string) (n *node, rest []string, err error) {
	rest, isInside := t.namesTo(path)
	for n = t.top; isInside && len(rest) > 0 && n.mode != linkMode; rest = rest[1:] {
		if err := n.open(); err != nil {
			return nil, nil, err
		}
		if t.isPartial && n.children[rest[0]] == nil {
			isInside = false
		} else if n = n.child(rest[0]); n == nil {
			return nil, nil, fs.ErrNotExist
		}
	}
	if !isInside {
		n = &node{path: path, mode: onDisk}
	}
	return n, rest, nil
}

// namesTo returns the way from the top to a path, which may enter the repository through a link on the disk.
func (t tree) namesTo(path string) (names []string, isInside bool) {
	if !files.Within(t.top.path, path) {
		for _, parent := range slices.Backward(files.Upward(path)) {
			if realParent := files.Real(parent); files.Within(t.top.path, realParent) {
				return t.namesTo(filepath.Join(realParent, files.Relative(parent, path)))
			}
		}
		return nil, false
	}
	if relative := files.Relative(t.top.path, path); relative != "." {
		names = strings.Split(relative, "/")
	}
	return names, true
}

// Read implements [files.Tree].
func (t tree) Read(path string) ([]byte, error) {
	switch n, err := t.find(path); {
	case err != nil:
		return nil, err
	case n.mode == onDisk:
		return t.disk.Read(n.path)
	case n.isFolder():
		return nil, fs.ErrNotExist
	default:
		return n.repository.file(n.id, n.path)
	}
}

// List implements [files.Tree]. Like [files.Disk.List], it leaves out broken links and links to folders.
func (t tree) List(folder string) (entries []files.Entry, err error) {
	n, err := t.find(folder)
	if err == nil {
		err = n.open()
	}
	if err != nil {
		return nil, err
	}
	if n.mode == onDisk || t.isPartial && exists(n.path) {
		entries, err = t.disk.List(n.path)
		entries = slices.DeleteFunc(entries, func(entry files.Entry) bool { return n.children[entry.Name] != nil })
	}
	for name, child := range n.children {
		if child.mode == linkMode {
			if isFolder, err := t.IsFolder(child.path); isFolder || errors.Is(err, fs.ErrNotExist) {
				continue
			}
		}
		entries = append(entries, files.Entry{Name: name, IsFolder: child.isFolder(), IsLink: child.mode == linkMode})
	}
	slices.SortFunc(entries, func(a, b files.Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, err
}

// IsFolder implements [files.Tree].
func (t tree) IsFolder(path string) (bool, error) {
	n, err := t.find(path)
	if err == nil && n.mode == onDisk {
		return t.disk.IsFolder(n.path)
	}
	return err == nil && n.isFolder(), err
}

// Real implements [files.Tree].
func (t tree) Real(path string) string {
	switch n, err := t.find(path); {
	case err != nil:
		return path
	case n.mode == onDisk:
		return t.disk.Real(n.path)
	default:
		return n.path
	}
}
