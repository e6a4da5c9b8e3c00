package snapshot

import (
	"slices"

	"docket/core/config"
	"docket/core/item"
	"docket/core/read"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

// Reversions finds the changes of an approved edit that have since been made in reverse,
// as when someone saves a workbook that they had open from before.
func (s *Snapshot) Reversions(e stored.Edit) ([]item.Reversion, error) {
	var found []item.Reversion
	for _, f := range e.Revision.Files {
		now := s.CurrentHash(f.Path)
		switch {
		case now == f.After || f.From != "" && now == "":
		case now == f.Before:
			found = append(found, item.Reversion{Path: f.Path, Locators: []string{}})
		case now != "" && f.Before != "" && f.After != "":
			key := store.Key("reverted", alignmentVersion, s.Workspace.ParsingOf(s.Config.Encodings, f.Path).Parser(f.Path), string(f.Before), string(f.After), string(now))
			locators, err := store.Cached(s.Workspace.Store, key, func() ([]string, error) { return revertedIn(s.Workspace, s.Config.Encodings, f) })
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

func revertedIn(ws *workspace.Workspace, encodings config.Encodings, f stored.FileChange) (locators []string, err error) {
	const most = 5
	made, err := ws.CompareIn(encodings, f.Base(), f.Result())
	if err != nil {
		return nil, err
	}
	var since *parsers.Diff
	now, err := ws.Keep(f.Path)
	if err == nil {
		since, err = ws.CompareIn(encodings, f.Result(), stored.Version{Path: f.Path, Hash: now})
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
