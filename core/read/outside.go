package read

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"docket/core/config"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/slab"
	"docket/store"
)

// A NamedFile is a file that stands for one of another name, as git's temporary
// copies do. The name decides its format.
type NamedFile struct{ Name, File string }

// DiffFiles compares any two files, with no workspace. The name of the second is
// the one that the answer gives, and paths start at options.Dir.
func DiffFiles(options workspace.Options, before, after string) (item.DiffList, error) {
	beforeName, afterName := parsers.PairNames(before, after)
	change := stored.FileChange{Path: filepath.ToSlash(after)}
	if isNull(after) {
		change.Path = filepath.ToSlash(before)
	}
	return diffOutside(options, NamedFile{beforeName, before}, NamedFile{afterName, after}, change)
}

// DiffNamed is DiffFiles for files that stand for others. If their names differ, that is a move.
func DiffNamed(options workspace.Options, before, after NamedFile) (item.DiffList, error) {
	change := stored.FileChange{Path: after.Name}
	if before.Name != after.Name {
		change.From = before.Name
	}
	return diffOutside(options, before, after, change)
}

func diffOutside(options workspace.Options, before, after NamedFile, change stored.FileChange) (item.DiffList, error) {
	if isNull(before.File) && isNull(after.File) {
		return item.DiffList{}, stop.Errorf(stop.CodeUsage, "at least one of the two must be a file")
	}
	old, next, err := workspace.Both(before, after, func(f NamedFile) (*outsideFile, error) {
		return loadNamed(options, f)
	})
	if err != nil {
		return item.DiffList{}, err
	}
	change.Before, change.After = old.hash, next.hash
	return item.DiffList{Files: item.Refine([]item.FileDiff{item.NewFileDiff(change, parsers.Compare(old.parsed, next.parsed, old.hash == next.hash, options.Parsing()))})}, nil
}

// ParseFile reads any file, with no workspace. A relative path starts at options.Dir.
func ParseFile(options workspace.Options, path string) (*parsers.File, stored.Hash, error) {
	file := NamedFile{Name: path, File: path}
	if ws, _ := locate(options, path); ws == nil {
		file.Name = filepath.Base(path) // Of an old version's path, git passes on no more.
	}
	outside, err := loadNamed(options, file)
	if err != nil {
		return nil, "", err
	}
	return cmp.Or(outside.parsed, parsers.Parse("", nil, options.Parsing())), outside.hash, nil
}

func isNull(path string) bool { return path == os.DevNull || path == "/dev/null" }

type outsideFile struct {
	parsed *parsers.File
	hash   stored.Hash
}

// loadNamed reads a file in the encoding that was given, or else that its workspace names for it.
func loadNamed(options workspace.Options, f NamedFile) (*outsideFile, error) {
	parsing := options.Parsing()
	if parsing.Encoding = options.Encoding; options.Encoding == "" && parsers.IsPlainText(f.Name) {
		if ws, path := locate(options, f.Name); ws != nil {
			settings, err := ws.Config()
			if err != nil {
				return nil, err
			}
			parsing = ws.ParsingOf(settings.Encodings, path)
		} else if marker, path := locateInRun(options.Dir, f.Name); marker != nil {
			settings, err := config.Load(marker.Root)
			if err != nil {
				return nil, stop.Errorf(stop.CodeConfig, "%w", err)
			}
			parsing.Encoding = settings.Encodings.Of(path)
		}
	}
	return loadOutside(options.Dir, f.File, f.Name, parsing)
}

// locate returns the workspace that holds a name, and its path there, or nil. The file need not exist.
func locate(options workspace.Options, name string) (*workspace.Workspace, string) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(cmp.Or(options.Dir, "."), name)
	}
	for options.Dir = filepath.Dir(name); ; options.Dir = filepath.Dir(options.Dir) {
		if _, err := os.Stat(options.Dir); err == nil || options.Dir == filepath.Dir(options.Dir) {
			break
		}
	}
	ws, err := workspace.Open(options)
	if err != nil {
		return nil, ""
	}
	below, _ := filepath.Rel(options.Dir, name)
	path, _ := filepath.Rel(ws.Root(), filepath.Join(ws.Dir, below))
	return ws, filepath.ToSlash(path)
}

// locateInRun is locate inside `docket run`, where the copy has the settings.
func locateInRun(dir, name string) (*workspace.CopyMarker, string) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	marker, here := workspace.RunAround(filepath.Dir(name), "")
	return marker, filepath.ToSlash(filepath.Join(here, filepath.Base(name)))
}

// loadOutside reads the file at a path as the format of name. The null device is no file.
func loadOutside(dir, path, name string, parsing parsers.Options) (*outsideFile, error) {
	outside := &outsideFile{}
	if isNull(path) {
		return outside, nil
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
	outside.parsed, err = parsers.Load(filepath.ToSlash(name), info.Size(), parsing, func() ([]byte, error) {
		// A pipe has no size to go by.
		data := bytes.NewBuffer(slab.Make[byte](int(info.Size()) + bytes.MinRead))
		_, err := data.ReadFrom(io.LimitReader(file, doc.MaxFileBytes+1))
		if data.Len() > doc.MaxFileBytes {
			return nil, stop.Errorf(stop.CodeLimit, "%s gives more than %d MiB, the most that is read from a pipe", path, doc.MaxFileBytes>>20)
		}
		outside.hash = store.Sum(data.Bytes())
		return data.Bytes(), err
	})
	if err == nil && outside.hash == "" {
		outside.hash, _, err = store.SumReader(file)
	}
	return outside, err
}

// OpenInput opens a file that the caller names, anywhere on this machine, with
// errors in plain words. A relative path starts at dir.
func OpenInput(dir, path string) (*os.File, error) {
	full := path
	if !filepath.IsAbs(path) {
		full = filepath.Join(cmp.Or(dir, "."), path)
	}
	file, err := os.Open(full)
	return CheckInput(path, file, err)
}

// CheckInput takes what came of opening an input, refuses a folder, and puts the error in plain words.
func CheckInput(path string, file *os.File, err error) (*os.File, error) {
	if errors.Is(err, fs.ErrNotExist) {
		return nil, stop.Errorf(stop.CodeNotFound, "there is no file %s", path)
	}
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		_ = file.Close()
		return nil, stop.Errorf(stop.CodeBadPath, "%s is a folder, not a file", path)
	}
	return file, nil
}

// CompareUnstored compares a version with the file at a path as it is now, after keep has
// failed with cause, so that a reviewer can still look at a store that is full or
// read-only. An agent gets cause: the read policy can filter only what is kept.
func CompareUnstored(ws *workspace.Workspace, from stored.Version, path string, cause error) (*parsers.Diff, stored.Version, error) {
	if !ws.Actor.Reviewer || stop.CodeOf(cause) != stop.CodeFailed {
		return nil, stored.Version{}, cause
	}
	settings, err := ws.Config()
	if err != nil {
		return nil, stored.Version{}, err
	}
	now, err := loadOutside(ws.Root(), ws.Folder.Abs(path), path, ws.ParsingOf(settings.Encodings, path))
	if err != nil {
		return nil, stored.Version{}, cause
	}
	old, err := ws.Parse(from)
	if err != nil {
		return nil, stored.Version{}, err
	}
	return parsers.Compare(old, now.parsed, from.Hash == now.hash, ws.Parsing), stored.Version{Path: path, Hash: now.hash}, nil
}
