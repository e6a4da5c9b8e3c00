package folder

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// StampIn returns the stamp of an entry of an open folder. The kernel looks up one
// name and not a whole path, which is most of the cost of a scan.
func StampIn(dir *os.File, entry fs.DirEntry) (Stamp, error) {
	var stat unix.Stat_t
	if unix.Fstatat(int(dir.Fd()), entry.Name(), &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return stampOfEntry(entry)
	}
	return Stamp{Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino}, nil
}

// OpenIn opens a file of an open folder, for reading. It follows no link.
func OpenIn(dir *os.File, name string) (*os.File, error) {
	fd, err := unix.Openat(int(dir.Fd()), name, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NOFOLLOW, 0)
	if errors.Is(err, unix.EINTR) {
		return OpenIn(dir, name)
	} else if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return os.NewFile(uintptr(fd), name), nil
}
