package stored

import (
	"cmp"

	"docket/core/folder"
	"docket/parsers"
)

// A Version is one file at one hash.
type Version struct {
	Path string
	Hash Hash
}

// A FileChange is what an edit does to one file. An empty hash is no file.
type FileChange struct {
	Path string `json:"path"`
	// From is the path of Before, for a file that is moved.
	From   string `json:"from,omitempty"`
	Before Hash   `json:"before"`
	After  Hash   `json:"after"`
}

// Hashes shows the versions, as "9f2c41d07a1e → 41ab77c2e905".
func (f FileChange) Hashes() string {
	if f.Before == "" || f.After == "" || f.Before == f.After {
		return cmp.Or(f.After, f.Before).Short()
	}
	return f.Before.Short() + " → " + f.After.Short()
}

// Status says what happens to the file.
func (f FileChange) Status() parsers.Status {
	return StatusOf(f.Before != "", f.After != "", f.From != "", f.Before == f.After)
}

// Base is the version that the change starts from.
func (f FileChange) Base() Version { return Version{cmp.Or(f.From, f.Path), f.Before} }

// Result is the version that the change makes.
func (f FileChange) Result() Version { return Version{f.Path, f.After} }

// StatusOf says what happens to a file, from which of its two versions exist.
func StatusOf(before, after, moved, identical bool) parsers.Status {
	switch {
	case !before:
		return parsers.Added
	case !after:
		return parsers.Removed
	case moved:
		return parsers.Moved
	case identical:
		return parsers.Same
	}
	return parsers.Modified
}

// WritesOf spells out changes path by path: a move is a new file and a removal.
func WritesOf(files []FileChange) []folder.Write {
	var writes []folder.Write
	for _, f := range files {
		if f.From == "" {
			writes = append(writes, folder.Write{Path: f.Path, Before: f.Before, After: f.After})
		} else {
			writes = append(writes, folder.Write{Path: f.Path, After: f.After, Like: f.From}, folder.Write{Path: f.From, Before: f.Before})
		}
	}
	return writes
}

// Reversed returns the changes that take an edit back.
func Reversed(files []FileChange) []FileChange {
	back := make([]FileChange, len(files))
	for i, f := range files {
		if back[i] = (FileChange{Path: f.Path, Before: f.After, After: f.Before}); f.From != "" {
			back[i].Path, back[i].From = f.From, f.Path
		}
	}
	return back
}
