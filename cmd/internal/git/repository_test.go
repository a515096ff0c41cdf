package git

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// The repository does not exist, so any use of git fails.
func TestAnUnchangedFileIsNotReadFromGit(t *testing.T) {
	// These are what git hash-object prints for "a: 1\n", in a SHA-1 and a SHA-256 repository.
	ids := []string{
		"a8926a52d8dcba5c4386945476ab6a2ad008afd4",
		"80d3735834c615c1ed161b8c218d42171f3247f20cfc07f033dee488cb7b98a9",
	}
	for _, id := range ids {
		for text, isUnchanged := range map[string]bool{"a: 1\n": true, "a: 1\r\n": true, "a: 2\n": false} {
			path := filepath.Join(t.TempDir(), "a.yaml")
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
			content, err := newRepository(filepath.Join(path, "nowhere")).file(id, path)
			if isUnchanged && (err != nil || string(content) != text) {
				t.Errorf("%q: got %q, %v", text, content, err)
			}
			if !isUnchanged && (err == nil || errors.Is(err, os.ErrNotExist)) {
				t.Errorf("%q: got %v, want an error that does not look like a missing file", text, err)
			}
		}
	}
}
