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
	"strconv"
	"strings"
	"sync"

	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/document"
)

// objects reads the content of files from one repository. It is safe for concurrent use.
type objects struct {
	// root is the top of the work tree or, with isGitFolder, the git folder of a submodule that has none.
	root        string
	isGitFolder bool
	// commit is the one that is read, and names are the paths of its files.
	commit  string
	names   []string
	filters func() (map[string]string, error)

	mutex    sync.Mutex
	catFile  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	stderr   bytes.Buffer
	// broken is set once the process has failed.
	broken error
}

func newObjects(root string, isGitFolder bool) *objects {
	o := &objects{root: root, isGitFolder: isGitFolder}
	o.filters = sync.OnceValues(o.readFilters)
	return o
}

func (o *objects) command(args ...string) *exec.Cmd {
	if o.isGitFolder { // its config still names the work tree that is gone
		args = append([]string{"--git-dir=.", "--work-tree=."}, args...)
	}
	return command(o.root, args...)
}

// file returns the content that a checkout of a blob would have. Most files are unchanged, and hashing the working
// file is several times faster than having git decompress the blob.
func (o *objects) file(id, workingPath string) ([]byte, error) {
	var working []byte
	if info, err := os.Stat(workingPath); err == nil && info.Mode().IsRegular() {
		working, _ = files.Disk{}.Read(workingPath) // if it is incomplete, it won't match
	}
	if isCheckedOutBlob(id, working) {
		return working, nil
	}
	content, err := o.blob(id)
	if pointer, isPointer := files.ParseLFSPointer(content); isPointer {
		return o.lfsFile(pointer, working)
	}
	if err != nil {
		return content, err
	}
	return o.unfiltered(id, workingPath, content, working)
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
func (o *objects) lfsFile(pointer files.LFSPointer, working []byte) ([]byte, error) {
	id := pointer.SHA256
	if pointer.Size > document.MaxBytes {
		return nil, files.ErrTooLarge
	}
	if sum := sha256.Sum256(working); hex.EncodeToString(sum[:]) == id {
		return working, nil
	}
	gitFolder, err := o.gitPath("--git-common-dir")
	if err != nil {
		return nil, err
	}
	content, err := files.Disk{}.Read(filepath.Join(gitFolder, "lfs", "objects", id[:2], id[2:4], id))
	if err != nil {
		return nil, errors.New("it is stored in Git LFS, and this clone does not have that version; " +
			"fetch that revision with git lfs fetch, or add the file to exclude in the config")
	}
	return content, nil
}

// gitPath returns the path that git rev-parse prints.
func (o *objects) gitPath(args ...string) (string, error) {
	path, err := outputOf(o.command(append([]string{"rev-parse"}, args...)...))
	return files.Absolute(o.root, path), err
}

// blob returns [files.ErrTooLarge] and the first bytes for a blob that is over the size limit.
func (o *objects) blob(id string) ([]byte, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.catFile == nil && o.broken == nil {
		if err := o.start(); err != nil {
			// Not wrapped, because a missing program or folder must not look like a file that the revision lacks.
			o.broken = errors.New("can't run git: " + err.Error())
		}
	}
	if o.broken != nil {
		return nil, o.broken
	}
	content, size, err := o.request(id)
	if err != nil {
		o.stop()
		if o.stderr.Len() > 0 {
			err = failure(o.stderr.Bytes())
		}
		o.broken = fmt.Errorf("git can't read its content; in a partial clone, run git fetch --refetch --no-filter (%w)", err)
		return nil, o.broken
	}
	if len(content) < size {
		return content, files.ErrTooLarge
	}
	return content, nil
}

// request reads a reply of git cat-file --batch: "ID blob SIZE" and the content, or "ID missing".
func (o *objects) request(id string) (content []byte, size int, err error) {
	if _, err := fmt.Fprintln(o.requests, id); err != nil {
		return nil, 0, err
	}
	header, err := o.replies.ReadString('\n')
	if err != nil {
		return nil, 0, err
	}
	size, err = strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(header, id+" blob ")))
	if err != nil {
		return nil, 0, failure([]byte(header))
	}
	kept := size
	if size > document.MaxBytes {
		kept = files.HeadBytes
	}
	content = make([]byte, kept)
	if _, err := io.ReadFull(o.replies, content); err != nil {
		return nil, 0, err
	}
	_, err = o.replies.Discard(size - kept + len("\n"))
	return content, size, err
}

func (o *objects) start() error {
	cmd := o.command("cat-file", "--batch")
	cmd.Stderr = &o.stderr
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	o.catFile, o.requests, o.replies = cmd, requests, bufio.NewReaderSize(replies, 64<<10)
	return nil
}

func (o *objects) stop() {
	if o.catFile != nil {
		_ = o.requests.Close()
		_ = o.catFile.Wait() // a failure has already shown as a missing reply
		o.catFile = nil
	}
}
