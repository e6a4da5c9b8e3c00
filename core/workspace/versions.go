package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"docket/core/folder"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/store"
)

// NoteVersion records that a path has had a hash.
func (ws *Workspace) NoteVersion(tx *store.Tx, path string, hash stored.Hash) {
	if key := store.Key(path, string(hash)); hash != "" && !stored.Versions.Has(tx, key) {
		stored.Versions.Put(tx, key, ws.Now())
	}
}

// NoteGivenOut lets hashes in an answer come back as bases or citations, after their files have
// moved on. In a store that is full or read-only, a hash serves only while its file has it.
func (ws *Workspace) NoteGivenOut(list []stored.Version) error {
	err := ws.Update(func(tx *store.Tx) error {
		for _, v := range list {
			ws.NoteVersion(tx, v.Path, v.Hash)
		}
		return nil
	})
	if stop.CodeOf(err) == stop.CodeFailed {
		return nil
	}
	return err
}

// NoteIfNew is NoteGivenOut, and writes only if some of the versions are not known yet.
func (ws *Workspace) NoteIfNew(quoted []stored.Version) error {
	if len(quoted) == 0 {
		return nil
	}
	err := ws.View(func(tx *store.Tx) error {
		quoted = slices.DeleteFunc(quoted, func(v stored.Version) bool { return stored.Versions.Has(tx, store.Key(v.Path, string(v.Hash))) })
		return nil
	})
	if err != nil || len(quoted) == 0 {
		return err
	}
	return ws.NoteGivenOut(quoted)
}

// Keep stores the bytes that a file has now, and returns their hash.
func (ws *Workspace) Keep(path string) (stored.Hash, error) {
	hash, err := ws.Folder.QuickHash(path)
	if err != nil || ws.Store.ClaimBlob(hash) {
		return hash, err
	}
	// The file may be saved between the hash and the copy; what is copied is what counts.
	return ws.StoreFile(path)
}

// StoreFile copies a workspace file into the store, and returns the hash of what it copied.
func (ws *Workspace) StoreFile(path string) (stored.Hash, error) {
	file, err := ws.Folder.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", stop.WithAdvice(stop.Errorf(stop.CodeNotFound, "there is no file %s in the workspace", path),
			". To see what there is, use %s", stop.Action{Do: stop.Files})
	}
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash, _, err := ws.Store.PutBlob(file)
	if err != nil {
		return "", fmt.Errorf("keep a copy of %s: %w", path, err)
	}
	return hash, nil
}

// ResolveHash finds the version of a path that a hash, or a prefix of one,
// names. If that is the file as it is now, its bytes are kept.
func (ws *Workspace) ResolveHash(path, prefix string) (stored.Hash, error) {
	var found []stored.Hash
	err := ws.View(func(tx *store.Tx) error {
		for key := range stored.Versions.Scan(tx, store.Key(path, prefix)) {
			found = append(found, stored.Hash(key[len(path)+1:]))
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	now, err := ws.Folder.QuickHash(path)
	if err != nil && !errors.Is(err, folder.ErrNotFile) {
		return "", err
	}
	if strings.HasPrefix(string(now), prefix) {
		if _, err := ws.Keep(path); err != nil {
			return "", err
		}
		if !slices.Contains(found, now) {
			found = append(found, now)
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return "", stop.Errorf(stop.CodeUnknownHash, "%s names %d versions of %s: give more digits", prefix, len(found), path)
	case now == "":
		return "", stop.Errorf(stop.CodeUnknownHash, "Docket has never seen %s at hash %s, and there is no such file. With a hash, a path starts at the workspace's root", path, prefix)
	}
	return "", stop.WithAdvice(stop.Errorf(stop.CodeUnknownHash, "Docket has never seen %s at hash %s", path, prefix),
		". Read the file with %s, and use the hash that it gives", stop.Action{Do: stop.Read})
}

// ErrNotStored is why a version that was only ever listed cannot be shown.
var ErrNotStored = errors.New("Docket has no copy of it: it was listed, never read, and has since been replaced") //nolint:staticcheck // A name, not a sentence.

// ResolveVersion finds the version that a place names, with its bytes kept. With
// no hash, that is the file as it is now.
func (ws *Workspace) ResolveVersion(p place.Place) (stored.Version, error) {
	if p.Hash == "" {
		hash, err := ws.Keep(p.Path)
		return stored.Version{Path: p.Path, Hash: hash}, err
	}
	hash, err := ws.ResolveHash(p.Path, p.Hash)
	if _, kept := ws.Store.BlobSize(hash); err == nil && !kept {
		err = stop.Errorf(stop.CodeUnknownHash, "%s: %w. Read the file again", place.Cite(p.Path, hash, ""), ErrNotStored)
	}
	return stored.Version{Path: p.Path, Hash: hash}, err
}

// Describe returns the size and MIME type of a kept version.
func (ws *Workspace) Describe(v stored.Version) (size int64, mime string, err error) {
	blob, err := ws.Store.OpenBlob(v.Hash)
	if err != nil {
		return 0, "", err
	}
	defer blob.Close()
	head, err := parsers.Head(blob)
	if err != nil {
		return 0, "", fmt.Errorf("read the copy of %s: %w", v.Path, err)
	}
	size, _ = ws.Store.BlobSize(v.Hash)
	return size, parsers.MIME(v.Path, head), nil
}

// CloneBlob makes a new file with a stored version's bytes.
func (ws *Workspace) CloneBlob(hash stored.Hash, to string, mode fs.FileMode) error {
	blob, err := ws.Store.OpenBlob(hash)
	if err != nil {
		return err
	}
	defer blob.Close()
	return folder.Clone(blob, to, mode)
}
