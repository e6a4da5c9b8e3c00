package folder

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// keepOwner has nothing to do: a new file takes its folder's access rules.
func keepOwner(*os.File, fs.FileInfo) {}

// heldOpen reports whether an error is how Windows says that a program has the file open.
func heldOpen(err error) bool {
	const sharingViolation syscall.Errno = 32
	return errors.Is(err, sharingViolation) || errors.Is(err, syscall.ERROR_ACCESS_DENIED)
}
