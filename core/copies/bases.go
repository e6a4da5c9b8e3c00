package copies

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"docket/core/folder"
	"docket/core/stored"
	"docket/core/tree"
	"docket/store"
)

// A copy must be able to give the bytes that each file started from, since a person may save over
// them. As blobs they would stay for good, so they wait in a folder that goes with the copy, named
// by their hashes. Only those that an edit changes or cites become blobs.

func (s *Service) basesDir(id string) string {
	return filepath.Join(s.ws.Store.Path(), copiesDir, id+".bases")
}

// openBase opens a version that a copy holds or started from.
func (s *Service) openBase(id string, hash stored.Hash) (*os.File, error) {
	if file, err := os.Open(filepath.Join(s.basesDir(id), string(hash))); err == nil {
		return file, nil
	}
	return s.ws.Store.OpenBlob(hash)
}

// holdBase holds a scanned file's bytes for a copy, and returns their hash: another if the
// file has just been saved, and none if it has gone.
func (s *Service) holdBase(id string, file tree.File) (stored.Hash, error) {
	held := filepath.Join(s.basesDir(id), string(file.Hash))
	if _, err := os.Stat(held); err == nil || s.ws.Store.ClaimBlob(file.Hash) {
		return file.Hash, nil
	}
	source, err := s.ws.Folder.Open(file.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer source.Close()
	unchecked := held + ".new"
	_ = os.Remove(unchecked) // One that a killed command left.
	if err := folder.Clone(source, unchecked, 0o600); err != nil {
		return "", err
	}
	clone, err := os.Open(unchecked)
	if err != nil {
		return "", err
	}
	hash, _, err := store.SumReader(clone)
	if err = errors.Join(err, clone.Close()); err != nil {
		return "", err
	}
	return hash, os.Rename(unchecked, filepath.Join(s.basesDir(id), string(hash)))
}

// keepBase makes a blob of the version that a copy's file started from.
func (s *Service) keepBase(w workingCopy, path string) error {
	hash := w.bases[path].Hash
	if hash == "" || s.ws.Store.ClaimBlob(hash) {
		return nil
	}
	base, err := s.openBase(w.ID, hash)
	if err != nil {
		return nil //nolint:nilerr // The workspace may still have it. If not, the edit says so.
	}
	defer base.Close()
	_, _, err = s.ws.Store.PutBlob(base)
	return err
}

// dropBases lets go of all but some versions.
func (s *Service) dropBases(id string, wanted map[stored.Hash]bool) {
	entries, _ := os.ReadDir(s.basesDir(id))
	for _, entry := range entries {
		if !wanted[stored.Hash(entry.Name())] {
			_ = os.Remove(filepath.Join(s.basesDir(id), entry.Name())) // At worst it goes with the copy.
		}
	}
}
