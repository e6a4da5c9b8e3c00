package core

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/slab"
	"docket/store"
)

// DiffFiles compares any two files, with no workspace. The name of the second is
// the one that the answer gives, and paths start at dir.
func DiffFiles(dir, before, after string) (DiffList, error) {
	beforeName, afterName := parsers.PairNames(before, after)
	old, next, err := both([2]string{before, beforeName}, [2]string{after, afterName}, func(names [2]string) (*looseFile, error) {
		return loadLoose(dir, names[0], names[1])
	})
	if err != nil {
		return DiffList{}, err
	}
	if old.parsed == nil && next.parsed == nil {
		return DiffList{}, Errorf(CodeUsage, "at least one of the two must be a file")
	}
	change := FileChange{Path: filepath.ToSlash(after), Before: old.hash, After: next.hash}
	if next.parsed == nil {
		change.Path = filepath.ToSlash(before)
	}
	return DiffList{refine([]FileDiff{newFileDiff(change, parsers.Compare(old.parsed, next.parsed, old.hash == next.hash))})}, nil
}

type looseFile struct {
	parsed *parsers.File
	hash   Hash
}

// loadLoose reads the file at a path as the format of name. The null device is no file.
func loadLoose(dir, path, name string) (*looseFile, error) {
	loose := &looseFile{}
	if path == os.DevNull || path == "/dev/null" {
		return loose, nil
	}
	file, err := OpenInput(dir, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	loose.parsed, err = parsers.Load(filepath.ToSlash(name), info.Size(), func() ([]byte, error) {
		// A pipe has no size to go by.
		data := bytes.NewBuffer(slab.Make[byte](int(info.Size()) + bytes.MinRead))
		_, err := data.ReadFrom(io.LimitReader(file, doc.MaxFileBytes+1))
		if data.Len() > doc.MaxFileBytes {
			return nil, Errorf(CodeLimit, "%s gives more than %d MiB, the most that is read from a pipe", path, doc.MaxFileBytes>>20)
		}
		loose.hash = store.Sum(data.Bytes())
		return data.Bytes(), err
	})
	if err == nil && loose.hash == "" {
		loose.hash, _, err = store.SumReader(file)
	}
	return loose, err
}

// OpenInput opens a file that the caller names, anywhere on this machine, with
// errors in plain words. A relative path starts at dir.
func OpenInput(dir, path string) (*os.File, error) {
	full := path
	if !filepath.IsAbs(path) {
		full = filepath.Join(cmp.Or(dir, "."), path)
	}
	file, err := os.Open(full)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, Errorf(CodeNotFound, "there is no file %s", path)
	}
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		_ = file.Close()
		return nil, Errorf(CodeBadPath, "%s is a folder, not a file", path)
	}
	return file, nil
}
