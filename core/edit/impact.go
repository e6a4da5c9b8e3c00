package edit

import (
	"slices"

	"docket/core/access"
	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// An Impact is the edits that a file's changes bear on, in order of arrival.
type Impact struct {
	Path string `json:"path"`
	// Edits have only the evidence from that file that has changed, and no diffs.
	Edits []*item.Item `json:"edits"`
}

// Impact returns the waiting and approved edits that cited what has since changed in a
// file, and the approved ones whose change to it has been reverted.
func (s *Service) Impact(typed string) (Impact, error) {
	filter, err := access.For(s.ws)
	if err != nil {
		return Impact{}, err
	}
	p, err := filter.ParsePlace(typed)
	if err != nil {
		return Impact{}, err
	}
	if p.Hash != "" || p.Locator != "" {
		return Impact{}, stop.Errorf(stop.CodeUsage, "name a whole file as it is now, with no hash or locator")
	}
	return s.impactOf(p.Path, filter.Exists(p.Path, true))
}

// impactOf takes a workspace path, and whether there is a file there.
func (s *Service) impactOf(path string, known bool) (Impact, error) {
	var edits []stored.Edit
	snap, err := snapshot.Take(s.ws, func(tx *store.Tx) error {
		for _, id := range stored.EditsByPath.Scan(tx, store.Key(path, "")) {
			e, err := stored.GetEdit(tx, id, 0)
			if err != nil {
				return err
			}
			if known = true; e.Status.Open() || e.Status == stored.Approved {
				edits = append(edits, e)
			}
		}
		if !known {
			return stop.Errorf(stop.CodeNotFound, "there is no file %s, and no edit has cited one", path)
		}
		return nil
	})
	impact := Impact{Path: path, Edits: []*item.Item{}}
	for i := 0; i < len(edits) && err == nil; i++ {
		var it *item.Item
		if it, err = snap.Show(edits[i]); err != nil {
			break
		}
		it.Figures = nil // They name evidence by its place in the whole list.
		it.Evidence = slices.DeleteFunc(it.Evidence, func(ev item.Evidence) bool { return ev.Path != path || !ev.Changed() })
		it.Reverted = slices.DeleteFunc(it.Reverted, func(r item.Reversion) bool { return r.Path != path })
		if len(it.Evidence)+len(it.Reverted) > 0 {
			impact.Edits = append(impact.Edits, it)
		}
	}
	return impact, err
}
