package snapshot

import (
	"cmp"
	"slices"

	"docket/core/folder"
	"docket/core/stored"
	"docket/store"
)

// A claim is what an open edit would do to one path. Claims are found by path, so that
// the cost of one edit does not grow with the queue.
type claim struct {
	id string
	// whole is the combined edit that it is part of, or its own id.
	whole string
	folder.Write
}

// Targets are the paths that some edits write.
func Targets(edits ...stored.Edit) (paths []string) {
	for _, e := range edits {
		for _, w := range stored.WritesOf(e.Revision.Files) {
			paths = append(paths, w.Path)
		}
	}
	return paths
}

// SetOpenEdits takes some edits for all the open ones that there are.
func (s *Snapshot) SetOpenEdits(open []stored.Edit) {
	s.hasAllClaims = true
	for _, e := range open {
		for _, w := range stored.WritesOf(e.Revision.Files) {
			s.claims[w.Path] = append(s.claims[w.Path], claim{e.ID, cmp.Or(e.CombinedInto, e.ID), w})
		}
	}
}

// LoadClaims loads the claims on some paths.
func (s *Snapshot) LoadClaims(paths ...string) error {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, known := s.claims[path]
		return known || s.hasAllClaims
	})
	if len(paths) == 0 {
		return nil
	}
	slices.Sort(paths)
	return s.Workspace.View(func(tx *store.Tx) error {
		writes := map[string]map[string]folder.Write{} // By edit and path: one edit may write thousands.
		wholes := map[string]string{}
		for _, path := range slices.Compact(paths) {
			s.claims[path] = nil
			for _, id := range stored.OpenEditsAt(tx, path) {
				if writes[id] == nil {
					e, err := stored.GetEdit(tx, id, 0)
					if err != nil {
						return err
					}
					writes[id], wholes[id] = map[string]folder.Write{}, cmp.Or(e.CombinedInto, id)
					for _, w := range stored.WritesOf(e.Revision.Files) {
						writes[id][w.Path] = w
					}
				}
				if w, ok := writes[id][path]; ok {
					s.claims[path] = append(s.claims[path], claim{id, wholes[id], w})
				}
			}
		}
		return nil
	})
}

// EditMaking returns the id of an open edit, other than one, that would make a version of a path whose claims were loaded.
func (s *Snapshot) EditMaking(v stored.Version, except string) string {
	for _, c := range s.claims[v.Path] {
		if c.id != except && c.After == v.Hash {
			return c.id
		}
	}
	return ""
}

// overlaps returns a few other open edits that start from the same version of one of an
// edit's files. Whichever is approved second will need a rebase.
func (s *Snapshot) overlaps(e stored.Edit) (ids []string) {
	const most = 5
	for _, w := range stored.WritesOf(e.Revision.Files) {
		for _, c := range s.claims[w.Path] {
			if len(ids) == most {
				return ids
			} else if c.whole != cmp.Or(e.CombinedInto, e.ID) && c.Before == w.Before && !slices.Contains(ids, c.whole) {
				ids = append(ids, c.whole)
			}
		}
	}
	return ids
}
