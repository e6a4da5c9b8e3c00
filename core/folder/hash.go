package folder

import (
	"io/fs"
	"os"
	"time"

	"docket/store"
)

// A Stamp is the metadata by which a file is taken to be unchanged.
type Stamp struct {
	Size     int64
	Modified int64
	// Changed and Inode catch a save that restores the size and the mtime. They
	// are zero on systems that do not have them.
	Changed int64
	Inode   uint64
}

func stampOfEntry(entry fs.DirEntry) (Stamp, error) {
	info, err := entry.Info()
	if err != nil {
		return Stamp{}, err
	}
	return StampOf(info), nil
}

// StampOf returns a file's stamp.
func StampOf(info fs.FileInfo) Stamp {
	stamp := Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}
	stamp.Changed, stamp.Inode = changeAndInode(info)
	return stamp
}

// coarsestTimestamp is the step of FAT's timestamps.
const coarsestTimestamp = 2 * time.Second

// Settled reports whether the file was old enough, when a look at it began, that
// any later write must give it another stamp.
func (s Stamp) Settled(began time.Time) bool {
	return max(s.Modified, s.Changed) < began.Add(-coarsestTimestamp).UnixNano()
}

type cachedHash struct {
	stamp Stamp
	hash  store.Hash
}

// Open opens the ordinary file at a workspace path, however its accents are spelled.
func (f *Folder) Open(name string) (*os.File, error) {
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	info, err := statFile(root, name)
	if info == nil && err == nil && Accented(name) {
		name = f.Spelling(name)
		info, err = statFile(root, name)
	}
	if err != nil {
		return nil, err
	}
	if info == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return root.Open(name)
}

// Hash reads a file and returns its hash, or "" if there is no file.
func (f *Folder) Hash(name string) (store.Hash, error) { return f.hash(name, false) }

// QuickHash is Hash, but does not read again a file whose stamp has not changed.
func (f *Folder) QuickHash(name string) (store.Hash, error) { return f.hash(name, true) }

func (f *Folder) hash(name string, trustStamp bool) (store.Hash, error) {
	began := time.Now()
	file, err := f.Open(name)
	if err != nil {
		return "", ignoreAbsent(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	stamp := StampOf(info)
	f.mu.Lock()
	known, ok := f.hashes[name]
	f.mu.Unlock()
	if trustStamp && ok && known.stamp == stamp {
		return known.hash, nil
	}
	hash, _, err := store.SumReader(file)
	if err == nil && stamp.Settled(began) {
		f.mu.Lock()
		f.hashes[name] = cachedHash{stamp, hash}
		f.mu.Unlock()
	}
	return hash, err
}
