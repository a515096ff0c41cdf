package git

import (
	"fmt"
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
	checkout tree
	// isPartialClone is set in a sparse checkout if git has not fetched all of the commit's files.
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
		missing, _ := output(root, "rev-list", "--objects", "--missing=print", "--quiet", commit+"^{tree}") // a read says why
		r.isPartialClone = missing != ""
	}
	if r.isPartialClone {
		r.Notes = append(r.Notes, "this partial clone lacks the files outside its sparse checkout, so they are not searched")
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

// Files returns the commit's files at or below a path, in order, if a search can find them and their paths pass a test.
func (r *Revision) Files(path string, test func(path string) bool) []string {
	n, _, err := r.descend(path)
	if err != nil {
		return nil
	}
	return slices.Sorted(slices.Values(n.named(test)))
}
