package watch

import (
	"io"
	"io/fs"
	"os"
	"strings"

	"xmcplint/cmd/internal/files"
	"xmcplint/lint/report"
	"xmcplint/mapper/document"
)

// outputs are the files that the runs themselves write to. A change to one must not start another run.
type outputs struct {
	// named is the path given with --output.
	named string
	// seen are the paths that held our output when they last changed.
	seen map[string]bool
}

func (o *outputs) removeFrom(changed map[string]bool) {
	for path := range changed {
		o.seen[path] = holdsOurOutput(path)
		if o.seen[path] || path == o.named {
			delete(changed, path)
		}
	}
}

// holdsOurOutput also looks at the content, because tee and PowerShell's > write the file from another process.
func holdsOurOutput(path string) bool {
	if files.IsOpenAs(path, os.Stdout) || files.IsOpenAs(path, os.Stderr) {
		return true
	}
	info, err := os.Stat(path)
	if err != nil || info.Mode()&fs.ModeNamedPipe != 0 { // opening a pipe would block
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, files.HeadBytes))
	text := document.NewSource(path, head).Text
	return report.IsReport(text) || strings.HasPrefix(text, "xmcplint: checking") // with 2>&1
}
