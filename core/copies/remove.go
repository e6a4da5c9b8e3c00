package copies

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"docket/core/phrase"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// Remove deletes a copy. Unless it is forced to, it refuses one with work that exists nowhere else.
func (s *Service) Remove(id string, force bool) (Copy, error) {
	w, err := s.openCopy(id)
	return s.remove(w, err, force)
}

// remove takes what openCopy returned.
func (s *Service) remove(w workingCopy, err error, force bool) (Copy, error) {
	shown := s.shownCopy(w.Copy)
	shown.Missing = errors.Is(err, errCopyGone)
	switch {
	case shown.Missing, force && w.reached:
	case err != nil:
		return shown, err
	default:
		if shown.Unstaged, err = s.unstaged(w); err != nil {
			return shown, err
		}
	}
	if n := len(shown.Unstaged); n > 0 {
		stopped := stop.Refuse(fmt.Sprintf("%s is kept, since it has work that is not staged, in %s: %s. Stage that, or add --force to lose it", w.ID, phrase.Plural(n, "file"), strings.Join(shown.Unstaged[:min(n, 5)], ", ")),
			stop.NewOption("list", "see where the copy is", stop.Action{Do: stop.ListCopies}))
		stopped.Answer = &shown
		return shown, stopped
	}
	// Half removed, it would pass for a copy in which files were deleted.
	w.Partial = true
	if err := s.ws.Update(func(tx *store.Tx) error {
		stored.Copies.Put(tx, w.ID, w.Copy)
		return nil
	}); err != nil {
		return shown, err
	}
	return shown, s.discard(w.Copy, true)
}

// discard removes a partial copy: its files, then its marker, then its record.
func (s *Service) discard(c stored.Copy, logged bool) error {
	if root := s.copyDir(c); s.isAt(c, root) {
		_ = os.Chmod(root, 0o700) // A command may have closed it.
		entries, _ := os.ReadDir(root)
		for _, entry := range entries {
			if entry.Name() != workspace.CopyMarkerFile {
				workspace.RemoveTree(filepath.Join(root, entry.Name()))
			}
		}
		workspace.RemoveTree(root)
	}
	workspace.RemoveTree(s.basesDir(c.ID))
	return s.ws.Update(func(tx *store.Tx) error {
		if stored.Copies.Delete(tx, c.ID); logged {
			s.ws.Record(tx, stored.Event{Kind: "remove-copy", Text: c.ID})
		}
		return nil
	})
}
