//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters when root in a container fixes a user's files. For other users it may fail, which is harmless.
func keepOwner(file *os.File, original fs.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}
