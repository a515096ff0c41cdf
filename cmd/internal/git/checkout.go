package git

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/document"
)

// checkout has the differences between the disk and what git takes the working tree to be.
type checkout struct {
	objects *objects
	// absent has the blob ids of the files that a sparse checkout leaves out, and "" for its folders.
	absent map[string]string
	// absentIn has the same, by folder.
	absentIn map[string][]files.Entry
	// links has the targets of the links that the disk lacks. With core.symlinks=false, git writes each as a file.
	links map[string]string
	// changed has the paths that differ between the base and the index, and the folders above them.
	changed map[string]bool
}

func readCheckout(repository *objects, base string) (*checkout, error) {
	c := &checkout{
		objects: repository, absent: map[string]string{}, absentIn: map[string][]files.Entry{},
		links: map[string]string{}, changed: map[string]bool{},
	}
	listing, err := output(repository.root, "ls-files", "-z", "-t", "--stage")
	if err != nil {
		return nil, err
	}
	for _, record := range records(listing) {
		// "TAG MODE ID STAGE", a tab, and the path. The tag S is for a file that git need not check out.
		about, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about)
		isSkipped, kind := fields[0] == "S", mode(fields[1])
		if kind == linkMode || isSkipped && kind != submoduleMode {
			if err := c.add(filepath.Join(repository.root, name), fields[2], kind, isSkipped); err != nil {
				return nil, err
			}
		}
	}
	if len(c.absent) == 0 || base == "" {
		return c, nil
	}
	listing, err = output(repository.root, "diff-index", "--cached", "-z", "--name-only", base, "--")
	for _, name := range records(listing) {
		for _, path := range files.Upward(filepath.Join(repository.root, name)) {
			c.changed[path] = true
		}
	}
	return c, err
}

func (c *checkout) add(path, id string, kind mode, isSkipped bool) error {
	info, err := os.Lstat(path)
	switch {
	case err == nil && kind == linkMode && info.Mode().IsRegular():
		target, err := files.Disk{}.Read(path)
		c.links[path] = string(target)
		return err
	case err == nil || !isSkipped:
		return nil
	case kind == linkMode:
		if target, err := c.objects.blob(id); err == nil { // a partial clone may lack it
			c.links[path] = string(target)
		}
	}
	for ; !c.isAbsent(path) && !exists(path); path, id = filepath.Dir(path), "" {
		folder, entry := filepath.Dir(path), files.Entry{Name: filepath.Base(path), IsFolder: id == ""}
		c.absent[path], c.absentIn[folder] = id, append(c.absentIn[folder], entry)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (c *checkout) isAbsent(path string) bool {
	_, isAbsent := c.absent[path]
	return isAbsent
}

// follow replaces the links in a path that the disk lacks.
func (c *checkout) follow(path string) string {
	for hops := 0; len(c.links) > 0 && hops < maxLinks; hops++ {
		upward := files.Upward(path)
		i := slices.IndexFunc(upward, func(above string) bool { return c.links[above] != "" })
		if i < 0 {
			break
		}
		target := files.Absolute(filepath.Dir(upward[i]), filepath.FromSlash(c.links[upward[i]]))
		path = filepath.Join(target, files.Relative(upward[i], path))
	}
	return path
}

// has reports whether the working tree has a path, checked out or not.
func (c *checkout) has(path string) bool {
	path = c.follow(path)
	return c.isAbsent(path) || exists(path)
}

// IsUntouchedOutsideCheckout reports whether a sparse checkout leaves out a folder in which nothing has changed.
// Searches skip it on both sides, since a partial clone does not have its files.
func (r *Revision) IsUntouchedOutsideCheckout(folder string) bool {
	return r.checkout.isAbsent(folder) && !r.checkout.changed[folder]
}

// WorkTree returns the working tree as git sees it, so that only real changes differ from the revision.
// It is the disk, with the files that a sparse checkout leaves out and the links that git wrote as files.
func (r *Revision) WorkTree(disk files.Tree) files.Tree { return workTree{disk, r.checkout, r} }

type workTree struct {
	files.Tree
	*checkout
	base *Revision
}

// Ignored adds what the base ignores, so that a change can't widen what is read.
func (w workTree) Ignored(folder string) (map[string]bool, error) {
	var ofBase []string
	var meanwhile errgroup.Group
	meanwhile.Go(func() (err error) {
		ofBase, err = w.base.ignoredByBase(files.RepoRoot(files.Real(folder)))
		return err
	})
	ignored := map[string]bool{}
	own, err := w.Tree.Ignored(folder)
	maps.Copy(ignored, own)
	err = errors.Join(err, meanwhile.Wait())
	for _, path := range ofBase {
		ignored[filepath.Join(folder, files.Relative(files.Real(folder), path))] = true
	}
	return ignored, err
}

func (w workTree) Read(path string) ([]byte, error) {
	path = w.follow(path)
	if id := w.absent[path]; id != "" {
		return w.objects.file(id, path)
	}
	return w.Tree.Read(path)
}

func (w workTree) List(folder string) (entries []files.Entry, err error) {
	folder = w.follow(folder)
	if !w.isAbsent(folder) {
		entries, err = w.Tree.List(folder)
	}
	if len(w.absent)+len(w.links) == 0 {
		return entries, err
	}
	var kept []files.Entry
	for _, entry := range slices.Concat(entries, w.absentIn[folder]) {
		if path := filepath.Join(folder, entry.Name); w.links[path] != "" {
			if isFolder, err := w.IsFolder(path); isFolder || err != nil {
				continue
			}
			entry.IsLink = true
		}
		kept = append(kept, entry)
	}
	slices.SortFunc(kept, func(a, b files.Entry) int { return strings.Compare(a.Name, b.Name) })
	return kept, err
}

func (w workTree) IsFolder(path string) (bool, error) {
	path = w.follow(path)
	if w.links[path] != "" { // the links form a loop
		return false, fs.ErrNotExist
	}
	if id, isAbsent := w.absent[path]; isAbsent {
		return id == "", nil
	}
	return w.Tree.IsFolder(path)
}

func (w workTree) Real(path string) string { return w.Tree.Real(w.follow(path)) }

// MentionOutsideCheckout returns a YAML or JSON file that a sparse checkout
// leaves out, and that may have one of these names in its text. It returns "" if there is none.
func MentionOutsideCheckout(folder string, names []string) string {
	root := files.RepoRoot(folder)
	if root == "" {
		return ""
	}
	repository := newObjects(root, false)
	defer repository.stop()
	c, err := readCheckout(repository, "")
	if err != nil { // a check does not need git
		return ""
	}
	for _, path := range slices.Sorted(maps.Keys(c.absent)) {
		if c.absent[path] == "" || !files.IsYAMLOrJSON(path) {
			continue
		}
		content, err := repository.blob(c.absent[path])
		text := document.NewSource(path, content).Text
		if err != nil || slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			return path
		}
	}
	return ""
}
