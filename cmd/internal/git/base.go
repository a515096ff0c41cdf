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
// The commit is empty before the repository's first one. The note is for a commit that is not simply the named one.
func chooseBase(root, ref string) (commit, note string, err error) {
	name, end, _ := strings.Cut(ref, "..")
	end, hasThreeDots := strings.CutPrefix(end, ".")
	wantsTip := name != ref && !hasThreeDots

	head, err := commitOf(root, "HEAD")
	if err = cmp.Or(err, checkRangeEnd(root, ref, end, head)); err != nil || name == "HEAD" {
		return head, "", err
	}
	tip, err := commitOf(root, name)
	switch err = cmp.Or(err, checkAmbiguity(root, name)); {
	case err != nil:
		return "", "", err
	case tip == "":
		return "", "", unknownRevision(root, name)
	case wantsTip || head == "" || head == tip:
		return tip, "", nil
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
	commits, err := output(root, slices.Concat([]string{"rev-list", "--no-walk"}, refs, []string{"--"})...)
	if len(strings.Fields(commits)) < 2 {
		return err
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

func mergeBase(root, name, tip, head string) (commit, note string, err error) {
	args := []string{"merge-base", tip, head}
	// During a merge, the working tree already has the changes of both sides.
	if merging, _ := commitOf(root, "MERGE_HEAD"); merging != "" {
		args = append(args, merging)
	}
	commit, err = output(root, args...)
	switch {
	case errors.Is(err, errNo) && isShallow(root):
		return tip, fmt.Sprintf("comparing with the tip of %[1]s, because this shallow clone does not have the "+
			"merge base; newer changes on %[1]s will look reverted, so run git fetch --unshallow", name), nil
	case errors.Is(err, errNo):
		return tip, fmt.Sprintf("comparing with the tip of %s, because it shares no history with HEAD", name), nil
	case err != nil || commit == tip:
		return commit, "", err
	}
	return commit, fmt.Sprintf("comparing with %.10s, the merge base of %s and HEAD", commit, name), nil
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
