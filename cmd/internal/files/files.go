// Package files reads a project's files, resolves paths, and writes files safely.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"xmcplint/mapper/document"
)

// Entry is a name in a folder.
type Entry struct {
	Name             string
	IsFolder, IsLink bool
}

// Tree gives access to files by absolute path. It is safe for concurrent use.
type Tree interface {
	// Read returns [ErrTooLarge], and the file's first bytes, for one over the size limit.
	Read(path string) ([]byte, error)
	// List returns a folder's files and folders in the order of their names.
	List(folder string) ([]Entry, error)
	IsFolder(path string) (bool, error)
	// Real is like the function [Real], but follows the links in this tree.
	Real(path string) string
	// Ignored returns the paths below a folder that git ignores.
	Ignored(folder string) (map[string]bool, error)
}

// ErrTooLarge is returned for a file over [document.MaxBytes].
var ErrTooLarge = errors.New("the file is too large")

// HeadBytes of a file that is too large are enough to tell what it is.
const HeadBytes = 64 << 10

// Disk is the file system.
type Disk struct {
	// AskGit answers Ignored.
	AskGit func(folder string) (map[string]bool, error)
}

// Read implements [Tree].
func (Disk) Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readOpen(file)
}

func readOpen(file *os.File) ([]byte, error) {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return ReadAll(file)
	}
	if info.Size() > document.MaxBytes {
		head, _ := io.ReadAll(io.LimitReader(file, HeadBytes))
		return head, ErrTooLarge
	}
	content := make([]byte, info.Size())
	_, err = io.ReadFull(file, content)
	return content, err
}

// ReadAll is [Tree.Read] for a stream.
func ReadAll(stream io.Reader) ([]byte, error) {
	// A buffer that doubles would use three times the limit before it exceeded the limit.
	var chunks [][]byte
	for total := 0; total <= document.MaxBytes; {
		chunk, err := io.ReadAll(io.LimitReader(stream, 1<<20))
		chunks, total = append(chunks, chunk), total+len(chunk)
		if err != nil || len(chunk) == 0 {
			return bytes.Join(chunks, nil), err
		}
	}
	return chunks[0], ErrTooLarge
}

// List implements [Tree]. It leaves out pipes, devices, broken links and links to folders, which may loop.
func (Disk) List(folder string) ([]Entry, error) {
	found, err := os.ReadDir(folder)
	entries := make([]Entry, 0, len(found))
	for _, entry := range found {
		isLink := entry.Type()&fs.ModeSymlink != 0
		if isLink {
			if target, err := os.Stat(filepath.Join(folder, entry.Name())); err != nil || !target.Mode().IsRegular() {
				continue
			}
		}
		if !isStream(entry.Type()) {
			entries = append(entries, Entry{entry.Name(), entry.IsDir(), isLink})
		}
	}
	return entries, err
}

// IsFolder implements [Tree].
func (Disk) IsFolder(path string) (bool, error) {
	info, err := os.Stat(path)
	return err == nil && info.IsDir(), err
}

// Real implements [Tree].
func (Disk) Real(path string) string { return Real(path) }

// Ignored implements [Tree].
func (d Disk) Ignored(folder string) (map[string]bool, error) { return d.AskGit(folder) }

// Describe replaces the absolute path in an error with the name that the user knows.
func Describe(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	if pathErr, isPathErr := errors.AsType[*fs.PathError](err); isPathErr {
		err = pathErr.Err
	} else if linkErr, isLinkErr := errors.AsType[*os.LinkError](err); isLinkErr {
		err = linkErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
