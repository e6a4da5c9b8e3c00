//go:build unix

package folder

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"docket/store"
)

func owner(info fs.FileInfo) (uid, gid int) {
	stat := info.Sys().(*syscall.Stat_t)
	return int(stat.Uid), int(stat.Gid)
}

var ownIDs = sync.OnceValues(func() (uid int, groups []int) {
	groups, _ = os.Getgroups()
	return os.Geteuid(), append(groups, os.Getegid())
})

func (f *Folder) systemTraits(abs string, info fs.FileInfo) Traits {
	traits := Traits{OtherNames: max(0, int(info.Sys().(*syscall.Stat_t).Nlink)-1)}
	uid, gid := owner(info)
	me, groups := ownIDs()
	if me == 0 || uid == me && slices.Contains(groups, gid) {
		return traits
	}
	traits.ReadOnly = errors.Is(unix.Access(abs, unix.W_OK), unix.EACCES)
	// FAT and many network shares show one owner for every file, whoever makes it.
	made := f.newFile()
	if made == nil {
		traits.OtherOwner = uid != me
		return traits
	}
	newUID, newGID := owner(made)
	if dir, err := os.Stat(filepath.Dir(abs)); err == nil && (dir.Mode()&fs.ModeSetgid != 0 || runtime.GOOS != "linux") {
		_, newGID = owner(dir)
	}
	traits.OtherOwner = uid != newUID || gid != newGID && !slices.Contains(groups, gid)
	return traits
}

// newFile describes a file that this user has just made on the workspace's disk, or is nil if none can be made.
func (f *Folder) newFile() fs.FileInfo {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.made == nil {
		if dir, err := store.At(f.root).TempDir("owner"); err == nil {
			f.made, _ = os.Stat(dir)
			_ = os.Remove(dir)
		}
	}
	return f.made
}
