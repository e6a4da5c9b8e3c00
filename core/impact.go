package core

import (
	"slices"

	"docket/core/access"
	"docket/core/item"
	"docket/core/read"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
	"docket/parsers/doc"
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
func (s *EditService) Impact(typed string) (Impact, error) {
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
func (s *EditService) impactOf(path string, known bool) (Impact, error) {
	var edits []stored.Edit
	snap, err := Take(s.ws, func(tx *store.Tx) error {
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
		if it, err = snap.show(edits[i]); err != nil {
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

// reversions finds the changes of an approved edit that have since been made in reverse,
// as when someone saves a workbook that they had open from before.
func (s *Snapshot) reversions(e stored.Edit) ([]item.Reversion, error) {
	var found []item.Reversion
	for _, f := range e.Revision.Files {
		now := s.currentHash(f.Path)
		switch {
		case now == f.After || f.From != "" && now == "":
		case now == f.Before:
			found = append(found, item.Reversion{Path: f.Path, Locators: []string{}})
		case now != "" && f.Before != "" && f.After != "":
			key := store.Key("reverted", parsers.ParserOf(f.Path), string(f.Before), string(f.After), string(now))
			locators, err := store.Cached(s.ws.Store, key, func() ([]string, error) { return revertedIn(s.ws, f) })
			if err != nil {
				return nil, err
			}
			if len(locators) > 0 {
				found = append(found, item.Reversion{Path: f.Path, Locators: locators})
			}
		}
	}
	return found, nil
}

func revertedIn(ws *workspace.Workspace, f stored.FileChange) (locators []string, err error) {
	const most = 5
	made, err := ws.Compare(f.Base(), f.Result())
	if err != nil {
		return nil, err
	}
	var since *parsers.Diff
	now, err := ws.Keep(f.Path)
	if err == nil {
		since, err = ws.Compare(f.Result(), stored.Version{Path: f.Path, Hash: now})
	} else {
		since, _, err = read.CompareUnstored(ws, f.Result(), f.Path, err)
	}
	if err != nil {
		return nil, err
	}
	type swap struct{ what, from, to string }
	undone := map[swap]bool{}
	for c := range since.Changes() {
		undone[swap{c.What, c.After, c.Before}] = true
	}
	for c := range made.Changes() {
		if c.Before == c.After || c.Locator == "" || slices.Contains(c.Flags, "derived") || !undone[swap{c.What, c.Before, c.After}] {
			continue
		}
		// The same swap may have been made somewhere else.
		if _, fate := since.Follow(c.Locator); (c.Op == doc.OpRemove || fate != doc.Kept) && len(locators) < most {
			locators = append(locators, c.Locator)
		}
	}
	return locators, nil
}
