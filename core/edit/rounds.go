package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// Since returns what changed from one revision of an edit to a later one, as changes
// from what the first would write to what the second would. 0 is the latest revision,
// and for since the one last reviewed.
func (s *Service) Since(id string, rev, since int) ([]stored.FileChange, error) {
	var old, next stored.Edit
	if err := s.ws.View(func(tx *store.Tx) (err error) {
		if next, err = stored.GetEdit(tx, id, rev); err != nil {
			return err
		}
		if since = cmp.Or(since, next.LastReviewed(next.Revision.Rev)); since == 0 {
			return stop.Errorf(stop.CodeInvalid, "this is the first revision of %s, so there is no earlier one to compare it with", next.ID)
		}
		old, err = stored.GetEdit(tx, id, since)
		return err
	}); err != nil {
		return nil, err
	}
	changes := map[string]stored.FileChange{}
	for _, w := range stored.WritesOf(old.Revision.Files) {
		changes[w.Path] = stored.FileChange{Path: w.Path, Before: w.After, After: w.Before}
	}
	for _, w := range stored.WritesOf(next.Revision.Files) {
		was, both := changes[w.Path]
		if !both {
			was.Before = w.Before
		} else if base := was.After; base != w.Before && base != "" && w.Before != "" && was.Before != "" {
			// What others did to the file in between is not the edit's doing.
			carried, clashes, err := s.merged(stored.FileChange{Path: w.Path, Before: base, After: was.Before}, w.Before)
			if err != nil {
				return nil, err
			} else if len(clashes) == 0 {
				was.Before = carried.After
			}
		}
		changes[w.Path] = stored.FileChange{Path: w.Path, Before: was.Before, After: w.After}
	}
	list := slices.SortedFunc(maps.Values(changes), func(a, b stored.FileChange) int { return strings.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(list, func(f stored.FileChange) bool { return f.Before == f.After }), nil
}

// DiffSince returns the diffs of Since.
func (s *Service) DiffSince(id string, rev, since int) (item.DiffList, error) {
	changes, err := s.Since(id, rev, since)
	if err != nil {
		return item.DiffList{}, err
	}
	files, err := s.files.CompareAll(changes)
	return item.DiffList{Files: files}, err
}

// KeepTicks stores which of an edit's files the reviewer has marked as seen.
func (s *Service) KeepTicks(id string, changes []stored.FileChange) error {
	return s.ws.Update(func(tx *store.Tx) error {
		stored.Ticks.Put(tx, s.ws.UnsentKey(id), changes)
		return nil
	})
}
