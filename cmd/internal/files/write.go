package files

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"xmcplint/mapper/wording"
)

// The reasons why a file is not written.
var (
	ErrChanged     = errors.New("the file was changed while xmcplint was running")
	errReadOnly    = errors.New("the file is read-only")
	errInterrupted = errors.New("xmcplint was interrupted")
)

// Create writes a new file, completely or not at all. It returns [fs.ErrExist] if the name is taken.
func Create(path string, content []byte) error {
	return writeAtomically(path, bytesOf(content), func(temporary string) error {
		// A rename would replace any file, so the name is claimed first.
		claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		err = errors.Join(claim.Close(), os.Rename(temporary, path))
		if err != nil {
			_ = os.Remove(path)
		}
		return err
	})
}

// Rewrite is a change to one of the user's files.
type Rewrite struct {
	// Name is used in errors. Path is absolute.
	Name, Path string
	// Before is the content that was read, and After is what replaces it.
	Before, After []byte
}

// RewriteAll replaces the content of files, each completely or not at all, and returns how many it wrote.
// If a file is read-only or no longer holds what was read, it writes none. It checks each file again just before
// replacing it, and skips one that was saved in the meantime. Links, modes and owners are kept.
func RewriteAll(rewrites ...Rewrite) (written int, err error) {
	var errs []error
	for _, r := range rewrites {
		if err := r.check(); err != nil {
			errs = append(errs, Describe(r.Name, err))
		}
	}
	if len(errs) > 0 {
		return 0, errors.Join(append(errs, errors.New("no file was changed"))...)
	}
	interrupted, stop := catchInterrupts()
	defer stop()
	// Each new content waits for the disk, so several are written at once. They still replace their files in order.
	var writers errgroup.Group
	writers.SetLimit(8)
	errs = make([]error, len(rewrites))
	started, previous := 0, make(chan struct{})
	close(previous)
	for ; started < len(rewrites) && interrupted.Err() == nil; started++ {
		i, turn, done := started, previous, make(chan struct{})
		previous = done
		writers.Go(func() error {
			defer close(done)
			err := rewrites[i].writeAfter(turn)
			<-turn
			if err != nil {
				errs[i] = fmt.Errorf("did not write %w", Describe(rewrites[i].Name, err))
			} else {
				written++
			}
			return nil
		})
	}
	_ = writers.Wait() // each error is in errs
	if started < len(rewrites) {
		errs = append(errs, fmt.Errorf("interrupted after %d of %s; the others were not changed",
			written, wording.Count(len(rewrites), "file")))
	}
	return written, errors.Join(errs...)
}

func (r Rewrite) check() error {
	content, err := readWritable(r.Path)
	if err == nil && !bytes.Equal(content, r.Before) {
		return ErrChanged
	}
	return err
}

func (r Rewrite) writeAfter(turn <-chan struct{}) error {
	checkInTurn := func() error {
		<-turn
		return r.check()
	}
	return replaceIf(checkInTurn, r.Path, bytesOf(r.After))
}

// readWritable reads a file that is about to be replaced. A rename ignores the file's own permissions.
func readWritable(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Mode().Perm()&0o222 == 0 { // root can open it anyway
		return nil, errReadOnly
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readOpen(file)
}

// replaceIf calls check at the last moment, when the new content is already on the disk.
func replaceIf(check func() error, path string, write func(io.Writer) error) error {
	path = linkTarget(path)
	return writeAtomically(path, write, func(temporary string) error {
		if err := check(); err != nil {
			return err
		}
		return os.Rename(temporary, path)
	})
}

// linkTarget follows links, also to a file that does not exist yet.
func linkTarget(path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = Absolute(Real(filepath.Dir(path)), target)
	}
	return path
}

func bytesOf(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

// writeAtomically fills a temporary file beside path, with the mode and owner of path, and lets commit rename it.
// After an interrupt it removes that file, and returns [errInterrupted].
func writeAtomically(path string, write func(io.Writer) error, commit func(temporary string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	original, missing := os.Stat(path)
	mode := fs.FileMode(0o666) // reduced by the umask, which os.CreateTemp does not allow
	if missing == nil {
		mode = original.Mode() & (fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid)
	}
	interrupted, stop := catchInterrupts()
	defer stop()
	name := filepath.Join(filepath.Dir(path), ".xmcplint-"+rand.Text()[:12]+".tmp")
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm())
	if err != nil {
		return err
	}
	err = write(interruptibleWriter{temporary, interrupted})
	if err == nil && missing == nil {
		keepOwner(temporary, original)
		err = temporary.Chmod(mode)
	}
	err = errors.Join(err, temporary.Sync(), temporary.Close())
	if interrupted.Err() != nil {
		err = errInterrupted
	}
	if err == nil {
		err = commit(name)
	}
	if err != nil {
		_ = os.Remove(name)
	}
	return err
}
