package watch

import (
	"io"
	"io/fs"
	"os"
	"strings"

	"xmcplint/cmd/internal/files"
	"xmcplint/mapper/document"
)

// Outputs are the files that the runs themselves write to. A change to one must not start another run.
// It must be given a copy of all that is written to standard output.
type Outputs struct {
	// Named is the absolute path given with --output.
	Named string

	// printed is the start of standard output, as [asciiWords] gives it.
	printed string
	// seen are the paths that held our output when they last changed.
	seen map[string]bool
}

// This much of our output is not found in another file by chance.
const distinctLength = 200

// Write remembers how standard output starts.
func (o *Outputs) Write(text []byte) (int, error) {
	if len(o.printed) < distinctLength {
		o.printed += asciiWords(string(text))
		o.printed = o.printed[:min(len(o.printed), distinctLength)]
	}
	return len(text), nil
}

// asciiWords keeps only letters and digits, since PowerShell changes line ends and other characters.
func asciiWords(text string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, text)
}

func (o *Outputs) removeFrom(changed map[string]bool) {
	for path := range changed {
		o.seen[path] = o.isCopiedTo(path)
		if o.seen[path] || path == o.Named {
			delete(changed, path)
		}
	}
}

// isCopiedTo also looks at the content, because tee and PowerShell's > write the file from another process.
func (o *Outputs) isCopiedTo(path string) bool {
	if files.IsOpenAs(path, os.Stdout) || files.IsOpenAs(path, os.Stderr) {
		return true
	}
	text := headOf(path)
	if strings.HasPrefix(text, "xmcplint: checking") { // with 2>&1
		return true
	}
	if len(o.printed) == distinctLength { // tee may append to the file
		return strings.Contains(asciiWords(text), o.printed)
	}
	return o.printed != "" && strings.HasPrefix(asciiWords(text), o.printed)
}

// headOf returns the start of a file's text, or "" if it can't be read.
func headOf(path string) string {
	info, err := os.Stat(path)
	if err != nil || info.Mode()&fs.ModeNamedPipe != 0 { // opening a pipe would block
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, files.HeadBytes))
	return document.NewSource(path, head).Text
}
