//go:build !linux && !darwin

package folder

import "io/fs"

func changeAndInode(fs.FileInfo) (int64, uint64) { return 0, 0 }
