package copies

import (
	"errors"
	"os"
	"path"
)

// respell gives each new file of a copy the workspace's spelling of its accents. One that was
// written beside its untouched twin takes the twin's place, as it would have on a Mac.
func (s *Service) respell(w workingCopy) error {
	root, err := os.OpenRoot(w.root)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range pathsOf(w.files, nil) {
		spelled := s.ws.Folder.Spelling(name)
		if spelled == name || w.bases[name].Hash != "" {
			continue
		}
		if _, err := root.Lstat(spelled); err == nil && w.held(spelled) != w.bases[spelled].Hash {
			continue // Both were written, so the stage refuses and neither is lost.
		}
		if err := errors.Join(root.MkdirAll(path.Dir(spelled), 0o777), root.Rename(name, spelled)); err != nil {
			return err
		}
		file := w.files[name]
		file.Path = spelled
		w.files[spelled] = file
		delete(w.files, name)
	}
	return nil
}
