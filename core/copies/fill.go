package copies

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"docket/core/access"
	"docket/core/folder"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/store"
)

// Refresh brings a copy's files up to date, but for those that were changed in it.
// An id of "" is the copy that the caller is in.
func (s *Service) Refresh(id string) (Copy, error) {
	w, err := s.openCopy(id)
	if err != nil {
		return Copy{}, err
	}
	if s.ws.Box != nil && w.ID != s.ws.Box.Copy {
		return Copy{}, stop.Errorf(stop.CodeUsage, "inside `docket run`, only its own copy can be refreshed. Leave out %s", w.ID)
	}
	f, err := s.fill(context.Background(), w)
	if err != nil {
		return Copy{}, err
	}
	return f.shown, s.save(f, "refresh")
}

// A filled is a copy that has had its files, and whose record is still to be saved.
type filled struct {
	workingCopy
	shown           Copy
	state, manifest *tree.State
}

// fill gives a copy the workspace's files, but for those that were changed in it.
func (s *Service) fill(ctx context.Context, w workingCopy) (*filled, error) {
	filter, err := access.For(s.ws)
	if err != nil {
		return nil, err
	}
	state, err := s.ws.Scan()
	if err != nil {
		return nil, err
	}
	w.State = state.ID()
	f := &filled{workingCopy: w, shown: s.shownCopy(w.Copy), state: state}
	now := hashesOf(state)
	// apart are the files in which the manifest differs from the state.
	var apart []tree.File
	for _, path := range pathsOf(now, w.bases) {
		if ctx.Err() != nil {
			return nil, ErrInterrupted
		}
		base := w.bases[path]
		wanted, err := s.offered(f, filter, now[path])
		if err != nil {
			return nil, fmt.Errorf("copy %s: %w", path, err)
		}
		switch held := w.held(path); {
		case held == wanted.Hash:
		// Work that has had its approval gives way to what the reviewer made of it.
		case held != base.Hash && (w.edit.Status != stored.Approved || !w.gave(path, held)):
			if wanted.Hash != base.Hash {
				f.shown.Behind = append(f.shown.Behind, path)
			}
			wanted = base
		default:
			if err := s.replaceIn(w, path, wanted.Hash, s.ws.Folder.Mode(path)); err != nil {
				return nil, fmt.Errorf("copy %s: %w", path, err)
			}
		}
		if wanted.Path = path; wanted.Hash != now[path].Hash {
			apart = append(apart, wanted)
		}
	}
	if w.Partial {
		s.addEmptyFolders(w, filter, state)
	}
	if f.manifest = state.With(apart); w.edit.Status == stored.Approved {
		f.Edit = ""
	}
	return f, nil
}

// addEmptyFolders gives a new copy the folders that a script may expect to write in.
func (s *Service) addEmptyFolders(w workingCopy, filter access.Filter, state *tree.State) {
	for _, dir := range state.EmptyFolders() {
		if !filter.Denies(dir + "/file") {
			_ = os.MkdirAll(filepath.Join(w.root, dir), 0o777) // No edit rests on it.
		}
	}
}

// offered returns a scanned file with its bytes held, or no file if the read policy leaves it out.
func (s *Service) offered(f *filled, filter access.Filter, file tree.File) (_ tree.File, err error) {
	if file.Hash == "" || filter.DeniesScanned(file) {
		return tree.File{}, nil
	}
	scanned := file.Hash
	if file.Hash, err = s.holdBase(f.ID, file); err != nil || file.Hash == "" || file.Hash != scanned && filter.Denies(file.Path) {
		return tree.File{}, err
	}
	kinds, err := filter.WithheldIn(stored.Version{Path: file.Path, Hash: file.Hash}, func() (*os.File, error) { return s.openBase(f.ID, file.Hash) })
	if len(kinds) > 0 {
		f.shown.Withheld, file = append(f.shown.Withheld, file.Path), tree.File{}
	}
	return file, err
}

func (s *Service) save(f *filled, act string) error {
	f.Manifest, f.Partial = f.manifest.ID(), false
	return s.ws.Update(func(tx *store.Tx) error {
		f.state.Save(tx)
		f.manifest.Save(tx)
		for file := range f.manifest.Files() {
			s.ws.NoteVersion(tx, file.Path, file.Hash)
		}
		stored.Copies.Put(tx, f.ID, f.Copy)
		s.ws.Record(tx, stored.Event{Kind: act, Text: f.ID, State: f.State})
		return nil
	})
}

// replaceIn gives a copy's file a version, or none. It follows no link out of the
// copy, even one that a program there makes meanwhile.
func (s *Service) replaceIn(w workingCopy, path string, hash stored.Hash, mode fs.FileMode) error {
	if resolved, err := folder.At(w.root).Resolve(w.root, path); err != nil || resolved != path {
		return cmp.Or(err, errors.New("in the copy, it goes through a link"))
	}
	root, err := os.OpenRoot(w.root)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.Remove(path); hash == "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	source, err := s.openBase(w.ID, hash)
	if err != nil {
		return err
	}
	defer source.Close()
	if s.ws.Box == nil {
		return folder.Clone(source, filepath.Join(w.root, path), mode)
	}
	if err := root.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := root.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, source)
	return errors.Join(err, file.Close())
}
