//go:build unix

package files

import (
	"io"
	"os"
	"os/signal"
	"syscall"
	"testing"
)

func TestAnInterruptLeavesTheOldFileAndNoTemporaryOne(t *testing.T) {
	for _, s := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP} {
		if signal.Ignored(s) {
			continue
		}
		path := put(t, t.TempDir(), "out", "report 1")
		expectError(t, output(path).Write(func(w io.Writer) error {
			expectError(t, syscall.Kill(os.Getpid(), s), nil)
			// Writing goes on until it fails, as that of a very long report would.
			for {
				if _, err := w.Write(nil); err != nil {
					return err
				}
			}
		}), errInterrupted)
		expectFile(t, path, "report 1")
	}
}
