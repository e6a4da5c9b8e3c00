package copies

import (
	"errors"
	"maps"
	"os"
	"path"
	"slices"

	"docket/core/access"
	"docket/core/folder"
	"docket/core/lend"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/store"
)

// This file has what `docket run` needs of a copy, before and after its command.

// Lent lists what the box of a new copy borrows from the workspace, to run some programs.
func (s *Service) Lent(c Copy, programs ...string) ([]string, error) {
	filter, err := access.For(s.ws)
	if err != nil {
		return nil, err
	}
	return lend.Choose(filter, c.paths, s.ws.Dir, programs...), nil
}

// Announce tells docket commands in a copy where the run listens for them.
func (s *Service) Announce(c Copy, socket, token string) error {
	return workspace.CopyMarker{ID: c.ID, Workspace: s.ws.Root(), Socket: socket, Token: token, Root: c.Dir}.Write()
}

// Finish ends a run's use of a copy. It removes one in which nothing would be lost. In any
// other it leaves only what the run changed, and reports true.
func (s *Service) Finish(id string) (Copy, bool, error) {
	w, err := s.openCopy(id)
	var modes []string
	for _, name := range pathsOf(w.files, nil) {
		if (folder.At(w.root).Mode(name)^s.ws.Folder.Mode(name))&0o100 != 0 {
			modes = append(modes, name)
		}
	}
	shown, err := s.remove(w, err, false)
	shown.Modes = modes
	if err == nil {
		return shown, false, nil
	}
	marked := workspace.CopyMarker{ID: id, Workspace: storeToRoot, Root: shown.Dir}.Write()
	if _, kept := errors.AsType[*stop.Stop](err); !kept {
		return shown, true, err
	}
	return shown, true, errors.Join(marked, s.shrink(id))
}

// shrink takes the files that were never changed out of a copy. A refresh brings them back.
func (s *Service) shrink(id string) error {
	w, err := s.openCopy(id)
	if err != nil {
		return err
	}
	staged := stored.WritesOf(w.edit.Revision.Files)
	var untouched []tree.File
	wanted := map[stored.Hash]bool{}
	for name, base := range w.bases {
		if w.files[name].Hash != base.Hash || slices.Contains(tree.IgnoreFiles[:], path.Base(name)) ||
			slices.ContainsFunc(staged, func(write folder.Write) bool { return write.Path == name }) {
			wanted[base.Hash] = true
		} else {
			untouched = append(untouched, tree.File{Path: name})
		}
	}
	// The manifest goes first: the other way round, a crash would leave files that seem deleted.
	if err := s.ws.Update(func(tx *store.Tx) error {
		manifest, err := tree.Load(tx, string(w.Manifest))
		if err != nil {
			return err
		}
		manifest = manifest.With(untouched)
		manifest.Save(tx)
		w.Manifest = manifest.ID()
		stored.Copies.Put(tx, w.ID, w.Copy)
		return nil
	}); err != nil {
		return err
	}
	root, err := os.OpenRoot(w.root)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, file := range untouched {
		err = errors.Join(err, root.Remove(file.Path))
	}
	s.dropBases(w.ID, wanted)
	return err
}

// A Survey is how every file of the workspace stood, ignored ones too, for a run that nothing confines.
type Survey map[string]surveyed

type surveyed struct {
	stamp folder.Stamp
	// hash catches a save that a coarse clock does not show.
	hash stored.Hash
}

// Survey looks at the workspace's files.
func (s *Service) Survey() (Survey, error) {
	state, err := s.ws.Scan()
	if err != nil {
		return nil, err
	}
	survey, scanned := Survey{}, hashesOf(state)
	var walk func(dir string)
	walk = func(dir string) {
		entries, _ := os.ReadDir(s.ws.Folder.Abs(dir))
		for _, entry := range entries {
			switch name := path.Join(dir, entry.Name()); {
			case folder.Reserved(entry.Name()) || folder.Transient(entry.Name()):
			case entry.IsDir():
				walk(name)
			default:
				if info, err := entry.Info(); err == nil {
					survey[name] = surveyed{folder.StampOf(info), scanned[name].Hash}
				}
			}
		}
	}
	walk(".")
	return survey, nil
}

// ChangedSince names the files that were written, added or removed after a survey,
// and counts those of them that the actor may not know of.
func (s *Service) ChangedSince(before Survey) (names []string, unnamed int, err error) {
	after, err := s.Survey()
	if err != nil {
		return nil, 0, err
	}
	filter, _ := access.For(s.ws) // Settings that the run has broken give the strictest filter.
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		switch {
		case before[name] == after[name]:
		case filter.Denies(name):
			unnamed++
		default:
			names = append(names, name)
		}
	}
	return names, unnamed, nil
}
