package folder

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const flagExchange, flagExclusive = unix.RENAME_EXCHANGE, unix.RENAME_NOREPLACE

func renameAt(dir int, from, to string, flag uint32) error {
	return unix.Renameat2(dir, from, dir, to, uint(flag))
}

// hasWriter reports whether a program has a file open for writing, which is when a read lease
// is refused. Only the file's owner and root may ask.
func hasWriter(file *os.File) bool {
	_, err := unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	if err == nil {
		_, _ = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_UNLCK)
	}
	var disk unix.Statfs_t
	if !errors.Is(err, unix.EAGAIN) || unix.Fstatfs(int(file.Fd()), &disk) != nil {
		return false
	}
	// These also refuse one whenever their server has not lent the file.
	kind := uint32(disk.Type)
	return kind != unix.NFS_SUPER_MAGIC && kind != unix.CIFS_SUPER_MAGIC && kind != unix.SMB2_SUPER_MAGIC
}
