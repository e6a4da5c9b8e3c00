package folder

import (
	"os"

	"golang.org/x/sys/unix"
)

func cloneByName(*os.File, string) bool { return false }

func cloneInto(from, to *os.File) bool {
	return unix.IoctlFileClone(int(to.Fd()), int(from.Fd())) == nil
}
