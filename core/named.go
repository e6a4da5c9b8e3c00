package core

import (
	"cmp"

	"docket/parsers"
)

// A NamedFile is a file that stands for one of another name, as git's temporary
// copies do. The name decides its format.
type NamedFile struct{ Name, File string }

// DiffNamed is DiffFiles for two such files. If their names differ, that is a move.
func DiffNamed(dir string, before, after NamedFile) (DiffList, error) {
	old, next, err := both(before, after, func(f NamedFile) (*looseFile, error) { return loadLoose(dir, f.File, f.Name) })
	if err != nil {
		return DiffList{}, err
	}
	if old.parsed == nil && next.parsed == nil {
		return DiffList{}, Errorf(CodeUsage, "at least one of the two must be a file")
	}
	change := FileChange{Path: after.Name, Before: old.hash, After: next.hash}
	if before.Name != after.Name {
		change.From = before.Name
	}
	return DiffList{[]FileDiff{newFileDiff(change, parsers.Compare(old.parsed, next.parsed, old.hash == next.hash))}}, nil
}

// ParseFile reads any file, with no workspace. A relative path starts at dir.
func ParseFile(dir, path string) (*parsers.File, Hash, error) {
	loose, err := loadLoose(dir, path, path)
	if err != nil {
		return nil, "", err
	}
	return cmp.Or(loose.parsed, parsers.Parse("", nil)), loose.hash, nil
}
