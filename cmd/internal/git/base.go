package git

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/wording"
)

// ErrUnknownRevision is wrapped if the repository has no such commit.
var ErrUnknownRevision = errors.New("unknown revision")

// base is the commit that the working tree is compared with.
type base struct {
	// commit is empty before the repository's first commit.
	commit string
	// note tells the user when the commit is not simply the one that they named.
	note string
}

// IsRevision reports whether the repository that a folder is in has a commit with this name.
func IsRevision(folder, name string) bool {
	root := files.RepoRoot(folder)
	if root == "" {
		return false
	}
	commit, _ := commitOf(root, name)
	return commit != ""
}

// chooseBase takes the merge base for "main" and "main...HEAD", and the tip for "main..HEAD", as git diff does for
// the last two. With the tip, everything that main has gained since the branch began would look removed.
func chooseBase(root, ref string) (base, error) {
	name, end, _ := strings.Cut(ref, "..")
	end, hasThreeDots := strings.CutPrefix(end, ".")
	wantsTip := name != ref && !hasThreeDots
	name = cmp.Or(name, "HEAD")

	head, err := commitOf(root, "HEAD")
	if err != nil {
		return base{}, err
	}
	if err := checkRangeEnd(root, ref, end, head); err != nil {
		return base{}, err
	}
	if name == "HEAD" {
		return base{commit: head}, nil
	}
	if err := checkAmbiguity(root, name); err != nil {
		return base{}, err
	}
	tip, err := commitOf(root, name)
	switch {
	case err != nil:
		return base{}, err
	case tip == "":
		return base{}, unknownRevision(root, name)
	case wantsTip || head == "" || head == tip:
		return base{commit: tip}, nil
	}
	return mergeBase(root, name, tip, head)
}

// checkAmbiguity refuses a name that several refs with different commits have. Git would silently prefer a
// tag to a branch, and whoever can push a tag could then choose the base.
func checkAmbiguity(root, revision string) error {
	name := revision
	if end := strings.IndexAny(revision, "~^:"); end >= 0 {
		name = revision[:end]
	}
	name, _, _ = strings.Cut(name, "@{")
	// These are the places where git looks for a name; see gitrevisions(7).
	remote := "refs/remotes/" + name
	places := []string{"refs/" + name, "refs/tags/" + name, "refs/heads/" + name, remote, remote + "/HEAD"}
	listing, err := output(root, append([]string{"for-each-ref", "--format=%(refname)"}, places...)...)
	refs := slices.DeleteFunc(strings.Fields(listing), func(ref string) bool { return !slices.Contains(places, ref) })
	if err != nil || len(refs) < 2 {
		return err
	}
	commits := map[string]bool{}
	for _, ref := range refs {
		commit, _ := commitOf(root, ref)
		commits[commit] = true
	}
	if len(commits) == 1 {
		return nil
	}
	return fmt.Errorf("the name %s is ambiguous; write %s", wording.Quote(name), wording.Choices(refs))
}

func checkRangeEnd(root, ref, end, head string) error {
	if end == "" || end == "HEAD" {
		return nil
	}
	commit, err := commitOf(root, end)
	switch {
	case err != nil:
		return err
	case commit == "":
		return unknownRevision(root, end)
	case commit != head:
		return fmt.Errorf("the range %s must end at HEAD, because xmcplint compares the files in the working tree; "+
			"check out %s first", wording.Quote(ref), end)
	}
	return nil
}

func mergeBase(root, name, tip, head string) (base, error) {
	args := []string{"merge-base", tip, head}
	// During a merge, the working tree already has the changes of both sides.
	if merging, _ := commitOf(root, "MERGE_HEAD"); merging != "" {
		args = append(args, merging)
	}
	commit, err := output(root, args...)
	switch {
	case errors.Is(err, errNo) && isShallow(root):
		return base{tip, fmt.Sprintf("comparing with the tip of %[1]s, because this shallow clone does not have the "+
			"merge base; newer changes on %[1]s will look reverted, so run git fetch --unshallow", name)}, nil
	case errors.Is(err, errNo):
		return base{tip, fmt.Sprintf("comparing with the tip of %s, because it shares no history with HEAD", name)}, nil
	case err != nil || commit == tip:
		return base{commit: commit}, err
	}
	return base{commit, fmt.Sprintf("comparing with %.10s, the merge base of %s and HEAD", commit, name)}, nil
}

// commitOf returns "" if there is no such commit.
func commitOf(root, name string) (string, error) {
	commit, err := output(root, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if errors.Is(err, errNo) || strings.HasPrefix(commit, "^") {
		return "", nil
	}
	return commit, err
}

func isShallow(root string) bool {
	shallow, _ := output(root, "rev-parse", "--is-shallow-repository")
	return shallow == "true"
}

func unknownRevision(root, name string) error {
	advice := ""
	branch := strings.TrimPrefix(name, "origin/")
	isBranchName := branch != "" && !strings.ContainsAny(branch, "~^@: ") && !strings.HasPrefix(branch, "-")
	remote, _ := commitOf(root, "origin/"+name)
	switch {
	case branch == "":
		advice = "; the branch name is missing, as it is in a CI job that does not run for a pull request"
	case remote != "":
		advice = "; did you mean origin/" + name + "?"
	case !isShallow(root):
	case isBranchName:
		advice = fmt.Sprintf("; this clone is shallow: check out with fetch-depth: 0, or run "+
			"git fetch --depth=1 origin %[1]s:refs/remotes/origin/%[1]s and use origin/%[1]s", branch)
	default:
		advice = "; this clone is shallow: run git fetch --unshallow, or check out with fetch-depth: 0"
	}
	return fmt.Errorf("%w %s%s", ErrUnknownRevision, wording.Quote(name), advice)
}
