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
	var pending []string // these are taken one by one, since ".." after a link leaves its target
	for links := 0; links < maxLinks; {
		n, rest, err := t.descend(path)
		switch {
		case err != nil || n.mode != linkMode && len(pending) == 0:
			return n, err
		case n.mode != linkMode:
			path, pending = filepath.Join(t.realPath(n), pending[0]), pending[1:]
			continue
		}
		var target []byte
		if t.isPartial && exists(n.path) {
			target = []byte(deadLink(n.path))
		} else if target, err = n.repository.blob(n.id); err != nil {
			return nil, err
		}
		path, pending, links = string(target), slices.Concat(rest, pending), links+1
		if !filepath.IsAbs(path) {
			path, pending = filepath.Dir(n.path), append(strings.Split(string(target), "/"), pending...)
		}
	}
	return nil, fs.ErrNotExist
}

func (t tree) realPath(n *node) string {
	if n.mode == onDisk {
		return t.disk.Real(n.path)
	}
	return n.path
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
	if n, err := t.find(path); err == nil {
		return t.realPath(n)
	}
	return path
}
