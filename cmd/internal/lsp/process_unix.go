//go:build unix

package lsp

import (
	"errors"
	"syscall"
)

// Signal 0 is never delivered. It only tests whether the process exists.
func isRunning(id int) bool { return !errors.Is(syscall.Kill(id, 0), syscall.ESRCH) }
