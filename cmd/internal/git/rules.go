package git

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"xmcplint/cmd/internal/files"
)

// askWithRules is [ask] with other .gitignore or .gitattributes files than those of the working tree. Git reads
// them only from a work tree, so they get an empty one. A name that ends with a slash is a folder.
func (r *repository) askWithRules(rules map[string][]byte, names []string, args ...string) ([]string, error) {
	folder, err := os.MkdirTemp("", "xmcplint")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	for name, content := range rules {
		if filepath.IsLocal(name) {
			err = errors.Join(err, files.Create(filepath.Join(folder, name), content))
		}
	}
	for i, name := range names { // git tells a folder only by the disk
		if inner, isFolder := strings.CutSuffix(name, "/"); isFolder && filepath.IsLocal(inner) {
			names[i], err = inner, errors.Join(err, os.MkdirAll(filepath.Join(folder, inner), 0o700))
		}
	}
	if err != nil {
		return nil, err
	}
	return ask(withoutIndex(r.command(append([]string{"--work-tree=" + folder}, args...)...)), names)
}

// ask runs git check-ignore or git check-attr on some names.
func ask(cmd *exec.Cmd, names []string) ([]string, error) {
	// Without "./", git would read a leading colon as a pathspec.
	cmd.Args, cmd.Stdin = append(cmd.Args, "-z", "--stdin"), strings.NewReader("./"+strings.Join(names, "\x00./"))
	listing, err := outputOf(cmd)
	if errors.Is(err, errNo) {
		return nil, nil
	}
	answers := strings.Split(strings.TrimSuffix(listing, "\x00"), "\x00")
	for i, answer := range answers {
		answers[i] = strings.TrimPrefix(answer, "./")
	}
	return answers, err
}
