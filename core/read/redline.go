package read

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"docket/core/access"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

// A Redline is the account of a Word file that was written with tracked changes.
type Redline struct {
	// Marked counts the paragraphs, tables and rows that have such changes.
	Marked int `json:"marked"`
	// Accepted is set if either version had tracked changes of its own, which were taken as accepted.
	Accepted bool `json:"accepted"`
	// Unmarked are the differences that no tracked change shows. There the file is as the later version.
	Unmarked []string `json:"unmarked"`
	Warning  string   `json:"warning,omitempty"`
}

// RedlineFiles writes two Word files as one, at an absolute path where there is no file yet. It needs no workspace.
func RedlineFiles(options workspace.Options, before, after, destination string) (*Redline, error) {
	old, next, err := workspace.Both(before, after, func(path string) ([]byte, error) {
		file, err := OpenInput(options.Dir, path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		data, err := io.ReadAll(io.LimitReader(file, doc.MaxFileBytes+1))
		if len(data) > doc.MaxFileBytes {
			return nil, tooLarge(path)
		}
		return data, err
	})
	if err != nil {
		return nil, err
	}
	ws, _ := locate(options, destination)
	return saveRedline(ws, old, next, cmp.Or(options.Actor.Name, "Docket"), time.Now(), destination)
}

func tooLarge(path string) error {
	return stop.Errorf(stop.CodeLimit, "%s has more than %d MiB, the most that a redline is made of", path, doc.MaxFileBytes>>20)
}

// RedlineEdit is RedlineFiles for a Word file that an edit changes, under its agent's name. path picks one of several.
func (s *Service) RedlineEdit(id string, rev int, path, destination string) (*Redline, error) {
	var e stored.Edit
	if err := s.ws.View(func(tx *store.Tx) (err error) {
		e, err = stored.GetEdit(tx, id, rev)
		return err
	}); err != nil {
		return nil, err
	}
	filter, err := access.For(s.ws)
	if err != nil {
		return nil, err
	}
	files := slices.DeleteFunc(slices.Clone(e.Revision.Files), func(f stored.FileChange) bool {
		return !parsers.IsWord(f.Path) || f.Before == "" || f.After == "" || filter.Denies(f.Path) || path != "" && f.Path != path
	})
	if len(files) == 0 {
		return nil, stop.Errorf(stop.CodeNotFound, "%s changes no Word file%s. One that it adds or removes has nothing to be compared with", e.ID, strings.TrimSuffix(" named "+path, " named "))
	} else if len(files) > 1 {
		return nil, stop.Errorf(stop.CodeUsage, "%s changes %d Word files: pick one, as in --name %s", e.ID, len(files), files[0].Path)
	}
	var versions [2][]byte
	for i, v := range []stored.Version{files[0].Base(), files[0].Result()} {
		if err := filter.CheckWhole(v); err != nil {
			return nil, err
		} else if size, _ := s.ws.Store.BlobSize(v.Hash); size > doc.MaxFileBytes {
			return nil, tooLarge(v.Path)
		} else if versions[i], err = s.ws.Store.ReadBlob(v.Hash); err != nil {
			return nil, err
		}
	}
	return saveRedline(s.ws, versions[0], versions[1], e.Agent, s.ws.Now(), destination)
}

// saveRedline takes the workspace that the destination may be in, or nil.
func saveRedline(ws *workspace.Workspace, before, after []byte, author string, at time.Time, destination string) (_ *Redline, err error) {
	if !parsers.IsWord(destination) {
		return nil, stop.Errorf(stop.CodeUsage, "a redline is a Word file: give it a name that ends in .docx")
	}
	s, inside := &Service{ws: ws}, ""
	if ws != nil {
		if inside, err = s.CheckOutput(destination); err != nil {
			return nil, err
		}
	}
	made, err := parsers.NewRedline(before, after, destination, author, at)
	if err != nil {
		return nil, stop.Errorf(stop.CodeInvalid, "no redline was written: %w", err)
	}
	if err := writeNew(ws, destination, made.Data); errors.Is(err, fs.ErrExist) {
		return nil, stop.Errorf(stop.CodeBadPath, "%s is there already, and was left as it is: give the redline a new name", destination)
	} else if err != nil {
		return nil, err
	}
	result := &Redline{Marked: made.Marked, Accepted: made.Accepted, Unmarked: append([]string{}, made.Unmarked...)}
	if inside == "" {
		return result, nil
	}
	result.Warning = inside + " is inside the workspace, and counts among its files until you delete it"
	return result, s.NoteOutput(inside, store.Sum(made.Data))
}

func writeNew(ws *workspace.Workspace, path string, data []byte) (err error) {
	const flag = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	var file *os.File
	boxed := ws != nil && ws.Box != nil
	if boxed {
		file, err = ws.Box.OpenFile(path, flag)
	} else {
		file, err = os.OpenFile(path, flag, 0o666)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil && !boxed {
		_ = os.Remove(path) // Half a file would pass for the redline.
	}
	return err
}
