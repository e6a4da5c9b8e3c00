//go:build !linux

package folder

import (
	"io/fs"
	"os"
	"path/filepath"
)

// StampIn returns the stamp of an entry of an open folder.
func StampIn(_ *os.File, entry fs.DirEntry) (Stamp, error) { return stampOfEntry(entry) }

// OpenIn opens a file of an open folder, for reading.
func OpenIn(dir *os.File, name string) (*os.File, error) {
	return os.Open(filepath.Join(dir.Name(), name))
}
