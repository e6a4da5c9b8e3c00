package folder

import (
	"io/fs"
	"syscall"
)

func changeAndInode(info fs.FileInfo) (int64, uint64) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ctimespec.Nano(), stat.Ino
}
