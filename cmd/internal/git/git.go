// Package git asks the git program what it ignores, and reads a revision's files without a checkout.
package git

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"xmcplint/cmd/internal/files"
)

// errNo is git's way to answer "no": exit code 1 without a message.
var errNo = errors.New("git found nothing")

// command runs git at the top of a repository. It never fetches, which git would do for a file that a partial clone
// lacks, and it starts no file monitor.
func command(root string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = root
	cmd.Env = append(environment(root), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C")
	return cmd
}

// In a hook, git sets variables that describe the current repository. They are wrong for a submodule.
func environment(root string) []string {
	if current, err := os.Getwd(); err == nil && files.RepoRoot(files.Real(current)) == root {
		return os.Environ()
	}
	local := []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(local, name)
	})
}

// withoutIndex has git take every file for untracked.
func withoutIndex(cmd *exec.Cmd) *exec.Cmd {
	cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+filepath.Join(os.TempDir(), rand.Text()))
	return cmd
}

func output(root string, args ...string) (string, error) { return outputOf(command(root, args...)) }

func outputOf(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return strings.TrimSuffix(string(out), "\n"), nil
	case failed && len(exit.Stderr) > 0:
		return "", failure(exit.Stderr)
	case failed && exit.ExitCode() == 1:
		return "", errNo
	}
	return "", fmt.Errorf("can't run git: %w", err)
}

// failure puts git's message on one line.
func failure(stderr []byte) error {
	return fmt.Errorf("git: %s", bytes.Join(bytes.Fields(stderr), []byte(" ")))
}

// records splits the output of a command that ran with -z.
func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// Disk returns the file system. A search of it skips what git ignores.
func Disk() files.Disk {
	return files.Disk{AskGit: func(folder string) (map[string]bool, error) {
		return untracked(folder, "--ignored", "--exclude-standard")
	}}
}

// TrackedDisk is [Disk] for a search that skips every file that is neither committed nor staged.
func TrackedDisk() files.Disk {
	return files.Disk{AskGit: func(folder string) (map[string]bool, error) { return untracked(folder) }}
}

// untracked returns the paths below a folder that git does not track. The flags of git ls-files can select among them.
func untracked(folder string, flags ...string) (map[string]bool, error) {
	realFolder := files.Real(folder)
	root := files.RepoRoot(realFolder)
	if root == "" {
		return nil, nil
	}
	args := append([]string{"--literal-pathspecs", "ls-files", "-z", "--others", "--directory"}, flags...)
	list, err := output(root, append(args, "--", files.Relative(root, realFolder))...)
	// A check does not need git. A .git that leads nowhere is what is left when a work tree is copied.
	if errors.Is(err, exec.ErrNotFound) || err != nil && strings.Contains(err.Error(), "not a git repository") {
		return nil, nil
	}
	if inside := absentSubmodules(root); err == nil && len(inside) > 0 { // git does not look into those
		var more string
		more, err = outputOf(withoutIndex(command(root, slices.Concat(args, []string{"--"}, inside)...)))
		list += more
	}
	paths := map[string]bool{}
	for _, name := range records(list) {
		paths[filepath.Join(folder, files.Relative(realFolder, filepath.Join(root, name)))] = true
	}
	// A folder that the user names is searched, even if all of it is ignored.
	delete(paths, folder)
	return paths, err
}

// IsWorktreeInsideRepository reports whether git worktree add made a folder, and another repository is around it.
func IsWorktreeInsideRepository(folder string) bool {
	pointer, _ := files.Disk{}.Read(filepath.Join(folder, ".git")) // in a main work tree it is a folder
	gitFolder, isPointer := strings.CutPrefix(strings.TrimSpace(string(pointer)), "gitdir: ")
	// A submodule has such a pointer too, but a repository of its own.
	return isPointer && filepath.Base(filepath.Dir(filepath.FromSlash(gitFolder))) == "worktrees" &&
		files.RepoRoot(filepath.Dir(folder)) != ""
}
