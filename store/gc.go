package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"docket/store/fault"

	"github.com/gofrs/flock"
	bolt "go.etcd.io/bbolt"
)

// A blob is written, or found, before the transaction that names it. In between, only its
// time shows that it is wanted: ClaimBlob renews that, and RemoveBlobs goes by it.
const (
	// GracePeriod is how long a blob or a temporary file is left alone.
	GracePeriod = 24 * time.Hour
	// renewAfter spares most claims a write.
	renewAfter = time.Hour
	// cacheMaxAge is how long an entry of the cache is kept.
	cacheMaxAge = 30 * 24 * time.Hour
)

// ClaimBlob reports whether the store holds a blob. If it does, the blob is safe from
// removal for long enough that a transaction can name it.
func (s *Store) ClaimBlob(h Hash) bool {
	info, err := os.Stat(s.blobPath(h))
	if err != nil || info.IsDir() || time.Since(info.ModTime()) < renewAfter {
		return err == nil && !info.IsDir()
	}
	lock := s.gcLock()
	defer lock.Close()
	_ = lock.RLock() // Where that fails, as in a read-only store, so does removal.
	return !errors.Is(os.Chtimes(s.blobPath(h), time.Time{}, time.Now()), fs.ErrNotExist)
}

// gcLock keeps a blob's time from being renewed between a look at it and its removal.
func (s *Store) gcLock() *flock.Flock {
	return lockAt(s.path("sweep"))
}

// A Blob is one file of content.
type Blob struct {
	Hash Hash
	Size int64
	// Idle is set if nothing has written or claimed it within GracePeriod.
	Idle bool
}

func hexDigit(c byte) bool { return c >= '0' && c <= '9' || c >= 'a' && c <= 'f' }

// Valid reports whether a hash is well formed.
func (h Hash) Valid() bool {
	for i := range len(h) {
		if !hexDigit(h[i]) {
			return false
		}
	}
	return len(h) == hashDigits
}

// Blobs lists the content that the store holds, in the order of its hashes.
func (s *Store) Blobs() (list []Blob, err error) {
	err = filepath.WalkDir(s.path("blobs")+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil || !entry.Type().IsRegular() {
			return err
		}
		hash := Hash(filepath.Base(filepath.Dir(path)) + entry.Name())
		if info, err := entry.Info(); err == nil && hash.Valid() && path == s.blobPath(hash) {
			list = append(list, Blob{hash, info.Size(), time.Since(info.ModTime()) > GracePeriod})
		}
		return nil
	})
	return list, err
}

// Tables lists the tables that have been written, with the store's own.
func (tx *Tx) Tables() (names []string) {
	abortOn(tx.bolt.ForEach(func(name []byte, _ *bolt.Bucket) error {
		names = append(names, string(name))
		return nil
	}))
	return names
}

// FindHashes calls found with each run of characters in data that could be a hash.
func FindHashes(data []byte, found func(Hash)) {
	run := 0
	for i, c := range data {
		run++
		if !hexDigit(c) {
			run = 0
		} else if run >= hashDigits {
			found(Hash(bytes.Clone(data[i+1-hashDigits : i+1])))
		}
	}
}

// RemoveBlobs removes those of some blobs that are still idle, and returns them. The
// caller holds the store exclusively, and knows that nothing names them.
func (s *Store) RemoveBlobs(blobs []Blob) (removed []Blob, err error) {
	lock := s.gcLock()
	defer lock.Close()
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	for _, b := range blobs {
		if info, err := os.Stat(s.blobPath(b.Hash)); err != nil || time.Since(info.ModTime()) <= GracePeriod {
			continue
		}
		if err := os.Remove(s.blobPath(b.Hash)); err != nil {
			return removed, err
		}
		removed = append(removed, b)
		fault.Point("blob-removed")
	}
	return removed, nil
}

// Quarantine moves a blob that has been altered out of use, and keeps its bytes.
func (s *Store) Quarantine(h Hash) error {
	if err := os.MkdirAll(s.path("damaged"), 0o777); err != nil {
		return err
	}
	return os.Rename(s.blobPath(h), s.path("damaged", string(h)))
}

// A Leftover is a temporary file or folder, or an entry of the cache.
type Leftover struct {
	Path string
	Size int64
}

// StaleTemps lists the temporary files and folders in which nothing has changed within GracePeriod.
func (s *Store) StaleTemps() []Leftover { return s.olderThan("tmp", GracePeriod) }

// OldCache lists the entries of the cache that have expired.
func (s *Store) OldCache() []Leftover { return s.olderThan("cache", cacheMaxAge) }

// ClearCache empties the cache.
func (s *Store) ClearCache() error { return os.RemoveAll(s.path("cache")) }

func (s *Store) olderThan(dir string, age time.Duration) (list []Leftover) {
	// A link in the folder's place would lead to files that are not the store's.
	if info, err := os.Lstat(s.path(dir)); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := os.ReadDir(s.path(dir))
	for _, top := range entries {
		found, old := Leftover{Path: s.path(dir, top.Name())}, true
		_ = filepath.WalkDir(found.Path, func(_ string, entry fs.DirEntry, _ error) error {
			if entry == nil {
				return nil
			}
			if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) <= age {
				old = false
			} else if !entry.IsDir() {
				found.Size += info.Size()
			}
			return nil
		})
		if old {
			list = append(list, found)
		}
	}
	return list
}
