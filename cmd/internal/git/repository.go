package git

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/document"
)

// repository reads the content of files from git. It is safe for concurrent use.
type repository struct {
	// root is the top of the work tree, or the git folder of a submodule that has none.
	root string
	// commit is the one that is read, and files are all that is listed of it but folders. They include the submodules.
	commit            string
	files, submodules []*node
	filters           func() (map[string]string, error)

	mutex    sync.Mutex
	catFile  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	stderr   bytes.Buffer
}

func newRepository(root string) *repository {
	r := &repository{root: root}
	r.filters = sync.OnceValues(r.readFilters)
	return r
}

func (r *repository) command(args ...string) *exec.Cmd {
	if files.RepoRoot(r.root) != r.root { // its config still names the work tree that is gone
		args = append([]string{"--git-dir=.", "--work-tree=."}, args...)
	}
	return command(r.root, args...)
}

func (r *repository) output(args ...string) (string, error) { return outputOf(r.command(args...)) }

// file returns the content that a checkout of a blob would have. Most files are unchanged, and hashing the working
// file is several times faster than having git decompress the blob.
func (r *repository) file(id, workingPath string) ([]byte, error) {
	working := regularFile(workingPath)
	if isCheckedOutBlob(id, working) {
		return working, nil
	}
	content, err := r.blob(id)
	if pointer, isPointer := files.ParseLFSPointer(content); isPointer {
		return r.lfsFile(pointer, working)
	}
	if err != nil {
		return content, err
	}
	return r.unfiltered(id, workingPath, content, working)
}

// regularFile returns what it can read of a file, to compare it with a blob.
func regularFile(path string) (content []byte) {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		content, _ = files.Disk{}.Read(path) // if it is incomplete, it won't match
	}
	return content
}

// isCheckedOutBlob allows for the line ends that git usually converts when it checks out on Windows.
func isCheckedOutBlob(id string, content []byte) bool {
	crlf := []byte("\r\n")
	return isBlob(id, content) || bytes.Contains(content, crlf) && isBlob(id, bytes.ReplaceAll(content, crlf, crlf[1:]))
}

func isBlob(id string, content []byte) bool {
	hash := sha1.New()
	if len(id) == hex.EncodedLen(sha256.Size) {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return hex.EncodeToString(hash.Sum(nil)) == id
}

// lfsFile looks in the local LFS store. Running git lfs could download the file.
func (r *repository) lfsFile(pointer files.LFSPointer, working []byte) ([]byte, error) {
	id := pointer.SHA256
	if pointer.Size > document.MaxBytes {
		return nil, files.ErrTooLarge
	}
	if sum := sha256.Sum256(working); hex.EncodeToString(sum[:]) == id {
		return working, nil
	}
	gitFolder, err := r.gitPath("--git-common-dir")
	if err != nil {
		return nil, err
	}
	content, err := files.Disk{}.Read(filepath.Join(gitFolder, "lfs", "objects", id[:2], id[2:4], id))
	if err != nil {
		return nil, errors.New("it is stored in Git LFS, and this clone does not have that version; " +
			"fetch that revision with git lfs fetch, or exclude the file in an earlier change")
	}
	return content, nil
}

// gitPath returns the path that git rev-parse prints.
func (r *repository) gitPath(args ...string) (string, error) {
	path, err := r.output(append([]string{"rev-parse"}, args...)...)
	return files.Absolute(r.root, path), err
}

// blob returns [files.ErrTooLarge] and the first bytes for a blob that is over the size limit.
func (r *repository) blob(id string) ([]byte, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err := r.start(); err != nil {
		// Not wrapped, because a missing program or folder must not look like a file that the revision lacks.
		return nil, errors.New("can't run git: " + err.Error())
	}
	content, size, err := r.request(id)
	if err != nil {
		r.stop()
		if r.stderr.Len() > 0 {
			err = failure(r.stderr.Bytes())
		}
		return nil, fmt.Errorf("git can't read its content; in a partial clone, run git fetch --refetch --no-filter (%w)", err)
	}
	if len(content) < size {
		return content, files.ErrTooLarge
	}
	return content, nil
}

// request reads a reply of git cat-file --batch: "ID blob SIZE" and the content, or "ID missing".
func (r *repository) request(id string) (content []byte, size int, err error) {
	fmt.Fprintln(r.requests, id)
	header, _ := r.replies.ReadString('\n') // a failure shows as a missing header
	if _, err := fmt.Sscanf(header, id+" blob %d\n", &size); err != nil {
		return nil, 0, failure([]byte(header))
	}
	kept := size
	if size > document.MaxBytes {
		kept = files.HeadBytes
	}
	content = make([]byte, kept)
	if _, err := io.ReadFull(r.replies, content); err != nil {
		return nil, 0, err
	}
	_, err = r.replies.Discard(size - kept + len("\n"))
	return content, size, err
}

// start does nothing while the process runs.
func (r *repository) start() error {
	if r.catFile != nil {
		return nil
	}
	cmd := r.command("cat-file", "--batch")
	r.stderr.Reset()
	cmd.Stderr = &r.stderr
	requests, errIn := cmd.StdinPipe()
	replies, errOut := cmd.StdoutPipe()
	err := errors.Join(errIn, errOut, cmd.Start())
	if err == nil {
		r.catFile, r.requests, r.replies = cmd, requests, bufio.NewReaderSize(replies, 64<<10)
	}
	return err
}

func (r *repository) stop() {
	if r.catFile != nil {
		_ = r.requests.Close()
		_ = r.catFile.Wait() // a failure has already shown as a missing reply
		r.catFile = nil
	}
}

// close also ends the processes of its submodules.
func (r *repository) close() {
	r.stop()
	for _, n := range r.submodules {
		if n.inner != nil {
			n.inner.close()
		}
	}
}
