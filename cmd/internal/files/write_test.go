package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func put(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

// expectFile also checks that no temporary file is left beside it.
func expectFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", filepath.Base(path), got, err, want)
	}
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), ".xmcplint-*")); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
}

func expectError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got the error %v, want %v", got, want)
	}
}

func symlink(t *testing.T, target, path string) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("symbolic links need a privilege on Windows")
	}
	expectError(t, os.Symlink(target, path), nil)
	return path
}

func TestCreateNeverReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config")
	expectError(t, Create(path, []byte("first")), nil)
	expectError(t, Create(path, []byte("second")), fs.ErrExist)
	expectFile(t, path, "first")
}

func TestRewriteAllRefusesBeforeItWrites(t *testing.T) {
	for want, spoil := range map[error]func(string) error{
		ErrChanged:     func(path string) error { return os.WriteFile(path, []byte("new"), 0o644) },
		errReadOnly:    func(path string) error { return os.Chmod(path, 0o444) },
		fs.ErrNotExist: os.Remove,
	} {
		folder := t.TempDir()
		first, last := put(t, folder, "first", "old"), put(t, folder, "last", "old")
		expectError(t, spoil(last), nil)
		written, err := RewriteAll(
			Rewrite{"first", first, []byte("old"), []byte("fixed")}, Rewrite{"last", last, []byte("old"), []byte("fixed")})
		if written != 0 {
			t.Errorf("wrote %d files", written)
		}
		expectError(t, err, want)
		expectFile(t, first, "old")
	}
}

func TestRewriteAllKeepsAnEditThatIsSavedWhileItRuns(t *testing.T) {
	// The first rewrite acts as the editor: it changes the file after both have passed the first check.
	path := put(t, t.TempDir(), "a", "old")
	written, err := RewriteAll(
		Rewrite{"a", path, []byte("old"), []byte("edited")}, Rewrite{"a", path, []byte("old"), []byte("fixed")})
	if written != 1 {
		t.Errorf("wrote %d files", written)
	}
	expectError(t, err, ErrChanged)
	expectFile(t, path, "edited")
}

func TestRewriteKeepsLinkAndMode(t *testing.T) {
	folder := t.TempDir()
	path := put(t, folder, "real/a", "old")
	link := symlink(t, "real/a", filepath.Join(folder, "link"))
	expectError(t, os.Chmod(path, 0o660), nil)
	_, err := RewriteAll(Rewrite{"link", link, []byte("old"), []byte("new")})
	expectError(t, err, nil)
	expectFile(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o660 {
		t.Errorf("the mode is now %v", info.Mode())
	}
}

func output(path string, inputs ...string) Output {
	return Output{path, inputs, func(text string) bool { return strings.HasPrefix(text, "report") }}
}

func TestOutputReplacesOnlyWhatIsOurs(t *testing.T) {
	for content, want := range map[string]error{
		"": nil, "\r\n": nil, "report 1": nil, "\xff\xfer\x00e\x00p\x00o\x00r\x00t\x00": nil, "openapi: 3.0.0": ErrNotOurs,
	} {
		path := put(t, t.TempDir(), "out", content)
		expectError(t, output(path).Check(), want)
		expectError(t, output(path).Write(bytesOf([]byte("report 2"))), want)
		if want == nil {
			content = "report 2"
		}
		expectFile(t, path, content)
	}
	expectError(t, output(t.TempDir()).Check(), errIsFolder)
	expectError(t, output(Absolute(t.TempDir(), os.DevNull)).Write(bytesOf([]byte("report"))), nil)
}

func TestOutputIsNoInputUnderAnyName(t *testing.T) {
	folder := t.TempDir()
	input, hard := put(t, folder, "baseline", "report"), filepath.Join(folder, "hard")
	expectError(t, os.Link(input, hard), nil)
	expectError(t, output(input, input).Check(), ErrIsInput)
	expectError(t, output(hard, input).Check(), ErrIsInput)
	soft := symlink(t, input, filepath.Join(folder, "soft"))
	expectError(t, output(soft, input).Check(), ErrIsInput)
	expectError(t, output(input, soft).Check(), ErrIsInput)
}

func TestAFailedOutputKeepsTheEarlierOne(t *testing.T) {
	path := put(t, t.TempDir(), "out", "report 1")
	expectError(t, output(path).Write(func(w io.Writer) error {
		_, _ = io.WriteString(w, "rep")
		return io.ErrShortWrite
	}), io.ErrShortWrite)
	expectFile(t, path, "report 1")
}

func TestOutputCreatesItsFolderAndFollowsANewLink(t *testing.T) {
	folder := t.TempDir()
	expectError(t, output(filepath.Join(folder, "a/b/out")).Write(bytesOf([]byte("report"))), nil)
	expectFile(t, filepath.Join(folder, "a/b/out"), "report")
	link := symlink(t, "a/new", filepath.Join(folder, "link"))
	expectError(t, output(link).Write(bytesOf([]byte("report"))), nil)
	expectFile(t, filepath.Join(folder, "a/new"), "report")
}
