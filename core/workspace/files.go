package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
)

// RemoveTree removes a folder of Docket's own, even if a command has left parts of it read-only.
func RemoveTree(dir string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir) // gc takes what is left.
}

// SameFile reports whether two paths name one file that exists.
func SameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
