package git

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/wording"
)

// Revision is a [files.Tree] with the repository as it was at one commit, and the disk around it.
type Revision struct {
	tree
	// Notes tell the user which commit was chosen, if it is not simply the one that they named, and what can't be seen.
	Notes []string
	// checkout has what the working tree holds for git, but not on the disk.
	checkout       tree
	isPartialClone bool

	// ignored has the results of [Revision.ignoredByBase].
	ignoredMutex sync.Mutex
	ignored      map[string][]string
}

// Open lists the files of the commit that the working tree should be compared with; see [chooseBase].
// The caller must close the result.
func Open(folder, ref string) (*Revision, error) {
	root := files.RepoRoot(folder)
	if root == "" {
		return nil, fmt.Errorf("%w %s: this folder is not in a git repository", ErrUnknownRevision, wording.Quote(ref))
	}
	commit, note, err := chooseBase(root, ref)
	if err != nil {
		return nil, err
	}
	r := &Revision{tree: newTree(root), ignored: map[string][]string{}}
	var meanwhile errgroup.Group
	meanwhile.Go(func() (err error) {
		r.checkout, err = readCheckout(root)
		return err
	})
	if commit != "" {
		meanwhile.Go(func() error {
			if err := r.top.fill(r.top.repository, commit); err != nil {
				return fmt.Errorf("can't list the files of %.10s; in a partial clone, run git fetch --refetch --no-filter (%w)", commit, err)
			}
			return nil
		})
	}
	if note != "" {
		r.Notes = append(r.Notes, note)
	}
	err = meanwhile.Wait()
	if slices.ContainsFunc(r.checkout.top.repository.files, func(n *node) bool { return !exists(n.path) }) {
		_, err := output(root, "config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`)
		r.isPartialClone = err == nil
	}
	if r.isPartialClone {
		r.Notes = append(r.Notes, "this partial clone lacks the files outside its sparse checkout, "+
			"so a listener there is compared only if the config lists it or its folder has changed")
	}
	return r, err
}

// Close ends the git processes that serve the files.
func (r *Revision) Close() {
	r.top.repository.close()
	r.checkout.top.repository.close()
}

// Ignored implements [files.Tree]. What was committed is not ignored.
func (r *Revision) Ignored(string) (map[string]bool, error) { return nil, nil }

// GoneFiles returns the commit's YAML and JSON files that the working tree doesn't have, in order.
func (r *Revision) GoneFiles() (gone []string) {
	for _, n := range r.top.named(files.IsYAMLOrJSON) {
		if !exists(n.path) && r.checkout.absent(n.path) == nil {
			gone = append(gone, n.path)
		}
	}
	slices.Sort(gone)
	return gone
}

// HasEdits reports whether the working tree has changed or lost a file in one of the commit's folders, whose path passes a test.
func (r *Revision) HasEdits(folder string, test func(path string) bool) bool {
	top, err := r.find(folder)
	return err != nil || slices.ContainsFunc(top.named(test), func(n *node) bool {
		content := regularFile(n.path)
		if target, err := os.Readlink(n.path); err == nil {
			content = []byte(filepath.ToSlash(target))
		}
		return !isCheckedOutBlob(n.id, content) && !r.IsUntouchedOutsideCheckout(n.path)
	})
}
