package folder

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Clone makes a new file, and the folders above it, with the bytes of an open one. The
// two share their blocks where the file system can do that, and never an inode.
func Clone(from *os.File, to string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	if cloneByName(from, to) {
		return os.Chmod(to, mode)
	}
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if !cloneInto(from, file) {
		_, err = io.Copy(file, from)
	}
	return errors.Join(err, file.Close())
}

// Mode returns the permissions of a file, or those of a new one if it is not there.
func (f *Folder) Mode(name string) fs.FileMode {
	if info, err := os.Stat(f.Abs(f.Spelling(name))); err == nil {
		return info.Mode().Perm()
	}
	return 0o666
}
