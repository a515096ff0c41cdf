// Package filestest makes folders and git repositories for tests.
package filestest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"xmcplint/cmd/internal/files"
)

// Folder returns the real path of a new folder with these files.
func Folder(t *testing.T, texts map[string]string) string {
	t.Helper()
	folder := files.Real(t.TempDir())
	for name, text := range texts {
		Write(t, filepath.Join(folder, name), text)
	}
	return folder
}

// Write writes a file, and makes its folder.
func Write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// Git runs git in a folder. It skips the test if git is not installed.
func Git(t *testing.T, folder string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = folder
	out, err := cmd.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("needs git")
	} else if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// Commit commits everything in a folder, and makes that a repository if it isn't one.
func Commit(t *testing.T, folder string) {
	t.Helper()
	Git(t, folder, "init", "-q")
	Git(t, folder, "add", "-A")
	Git(t, folder, "commit", "-qm", "test")
}
