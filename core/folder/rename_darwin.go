package folder

import (
	"os"

	"golang.org/x/sys/unix"
)

const flagExchange, flagExclusive = unix.RENAME_SWAP, unix.RENAME_EXCL

func renameAt(dir int, from, to string, flag uint32) error {
	return unix.RenameatxNp(dir, from, dir, to, flag)
}

// hasWriter cannot tell: macOS gives leases only to programs that Apple entitles.
func hasWriter(*os.File) bool { return false }
