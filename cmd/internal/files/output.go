package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"xmcplint/mapper/document"
)

// The reasons why an [Output] is refused.
var (
	ErrIsInput  = errors.New("the file is one of the inputs")
	errIsFolder = errors.New("it is a folder")
	errIsInGit  = errors.New("it is inside .git, where only git may write")
	ErrNotOurs  = errors.New("the file has other content")
)

// Output is a file that a command generates, such as a report.
type Output struct {
	// Path and Inputs are absolute. An input is never replaced, under any of its names.
	Path   string
	Inputs []string
	// IsOurs recognises a file that may be replaced, such as an earlier output. It gets decoded text,
	// and only the first [HeadBytes] of a file that is over the size limit.
	IsOurs func(text string) bool
}

// Check reports why the output can't be written. A new file, an empty file, a device and a pipe are accepted.
func (o Output) Check() error {
	info, err := os.Stat(o.Path)
	switch {
	case IsInGitFolder(o.Path) || IsInGitFolder(Real(linkTarget(o.Path))):
		return errIsInGit
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return errIsFolder
	case isStream(info.Mode()):
		return nil
	case slices.ContainsFunc(o.Inputs, func(input string) bool { return isSameFile(input, info) }):
		return ErrIsInput
	}
	content, err := readWritable(o.Path)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return err
	}
	text := document.NewSource("", content).Text
	isEmpty := err == nil && strings.TrimSpace(text) == ""
	if !isEmpty && !o.IsOurs(text) {
		return ErrNotOurs
	}
	return nil
}

// Write writes the output completely or not at all, and creates its folder. It repeats [Output.Check].
func (o Output) Write(write func(io.Writer) error) error {
	if info, err := os.Stat(o.Path); err == nil && isStream(info.Mode()) {
		stream, err := os.OpenFile(o.Path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(stream), stream.Close())
	}
	return replaceIf(o.Check, o.Path, write)
}

// IsOpenAs reports whether a path names the file behind a stream, as /dev/stdout does.
func IsOpenAs(path string, stream io.Writer) bool {
	file, isFile := stream.(*os.File)
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && isSameFile(path, info)
}

func isSameFile(path string, other fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

// isStream does not use IsRegular, because Windows calls cloud placeholders, such as OneDrive's, irregular.
func isStream(mode fs.FileMode) bool {
	return mode&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0
}
