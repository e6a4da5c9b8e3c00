//go:build unix

package folder

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a replacement the owner and group of the file it replaces, as
// far as this user may.
func keepOwner(file *os.File, old fs.FileInfo) {
	stat := old.Sys().(*syscall.Stat_t)
	if file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}

// heldOpen is never true here: an open file can be replaced.
func heldOpen(error) bool { return false }
