//go:build !linux

package folder

import (
	"io/fs"
	"os"
)

// StampIn returns the stamp of an entry of an open folder.
func StampIn(_ *os.File, entry fs.DirEntry) (Stamp, error) { return stampOfEntry(entry) }
