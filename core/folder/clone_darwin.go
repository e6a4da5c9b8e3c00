package folder

import (
	"os"

	"golang.org/x/sys/unix"
)

func cloneByName(from *os.File, to string) bool {
	return unix.Fclonefileat(int(from.Fd()), unix.AT_FDCWD, to, 0) == nil
}

func cloneInto(_, _ *os.File) bool { return false }
