package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"docket/store/fault"
)

// ErrNoBlob is content that the store does not hold.
var ErrNoBlob = errors.New("the store has no copy of version")

func (s *Store) blobPath(h Hash) string {
	split := min(2, len(h))
	return s.path("blobs", string(h[:split]), string(h[split:]))
}

// BlobSize returns the size of a blob, and whether the store holds it. To go on to
// name one that no record names yet, use ClaimBlob.
func (s *Store) BlobSize(h Hash) (int64, bool) {
	info, err := os.Stat(s.blobPath(h))
	if err != nil || info.IsDir() {
		return 0, false
	}
	return info.Size(), true
}

// PutBlob stores all that r gives. The blob is durable when it returns, so a
// transaction may then name it.
func (s *Store) PutBlob(r io.Reader) (Hash, int64, error) {
	temp, err := s.createTemp()
	if err != nil {
		return "", 0, err
	}
	defer os.Remove(temp.Name())
	defer temp.Close()
	hash, size, err := SumReader(io.TeeReader(r, temp))
	if err != nil {
		return "", 0, err
	}
	// Storing again what is there mends a copy that has been damaged.
	if s.ClaimBlob(hash) && s.CopyBlob(io.Discard, hash) == nil {
		return hash, size, nil
	}
	final := s.blobPath(hash)
	if err := errors.Join(temp.Sync(), temp.Close(), makeDurableDir(filepath.Dir(final))); err != nil {
		return "", 0, err
	}
	if err := os.Rename(temp.Name(), final); err != nil {
		return "", 0, err
	}
	if err := syncDir(filepath.Dir(final)); err != nil {
		return "", 0, err
	}
	fault.Point("blob-synced")
	return hash, size, nil
}

// CopyBlob writes a blob to w, and fails with ErrDamaged if what it wrote does not have that hash.
func (s *Store) CopyBlob(w io.Writer, h Hash) error {
	file, err := s.OpenBlob(h)
	if err != nil {
		return err
	}
	defer file.Close()
	found, _, err := SumReader(io.TeeReader(file, w))
	if err == nil && found != h {
		return WithRecoveryHint(fmt.Errorf("%w: its copy of version %s has been altered", ErrDamaged, h.Short()))
	}
	return err
}

// OpenBlob opens a blob without checking it, to look at its start or to clone it.
func (s *Store) OpenBlob(h Hash) (*os.File, error) {
	file, err := os.Open(s.blobPath(h))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, WithRecoveryHint(fmt.Errorf("%w %s", ErrNoBlob, h.Short()))
	}
	return file, err
}

// ReadBlob returns a blob's bytes, checked against its hash.
func (s *Store) ReadBlob(h Hash) ([]byte, error) {
	size, _ := s.BlobSize(h)
	buffer := bytes.NewBuffer(make([]byte, 0, size))
	if err := s.CopyBlob(buffer, h); err != nil {
		return nil, err
	}
	return buffer.Bytes(), nil
}

func (s *Store) createTemp() (*os.File, error) {
	if err := os.Mkdir(s.path("tmp"), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	return os.CreateTemp(s.path("tmp"), "")
}

// makeDurableDir makes a folder and its parents so that they survive a power cut.
func makeDurableDir(dir string) error {
	if isDir(dir) {
		return nil
	}
	if err := makeDurableDir(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncDir(filepath.Dir(dir))
}

func syncDir(dir string) error {
	file, err := os.Open(dir)
	if err != nil {
		return err
	}
	return SyncDir(file)
}

// SyncDir makes the entries of an open folder durable, and closes it.
func SyncDir(dir *os.File) error {
	defer dir.Close()
	if runtime.GOOS == "windows" {
		return nil // A folder cannot be flushed there.
	}
	// Some network and FUSE file systems cannot either.
	if err := dir.Sync(); err != nil && !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil
}

// TempDir makes a folder on the store's file system, for the caller to remove.
func (s *Store) TempDir(prefix string) (string, error) {
	if err := os.MkdirAll(s.path("tmp"), 0o777); err != nil {
		return "", err
	}
	return os.MkdirTemp(s.path("tmp"), prefix)
}
