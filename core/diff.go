package core

import (
	"fmt"

	"docket/core/access"
	"docket/core/item"
	"docket/core/reply"
	"docket/core/stored"
	"docket/parsers"
	"docket/store"
)

// Compare returns the diff of one of an edit's files, whole, for the review screen.
func (s *ReadService) Compare(change stored.FileChange) (item.FileDiff, error) {
	diff, err := s.ws.Compare(change.Base(), change.Result())
	if err != nil {
		return item.FileDiff{}, fmt.Errorf("compare %s: %w", change.Path, err)
	}
	return item.NewFileDiff(change, diff), nil
}

func (s *ReadService) compareAll(changes []stored.FileChange) ([]item.FileDiff, error) {
	files := make([]item.FileDiff, len(changes))
	for i, change := range changes {
		var err error
		if files[i], err = s.Compare(change); err != nil {
			return nil, err
		}
	}
	return item.Refine(files), nil
}

// Diffs is compareAll for an answer.
func (s *ReadService) Diffs(changes []stored.FileChange) ([]item.FileDiff, error) {
	filter, err := access.For(s.ws)
	if err != nil {
		return nil, err
	}
	files, err := s.compareAll(changes)
	if err != nil {
		return nil, err
	}
	return files, filter.Diffs(files)
}

// addDiffs gives an edit its files, with as many changes as fit in one answer, after the first few.
func (s *EditService) addDiffs(it *item.Item, skip int) (err error) {
	if it.Edit == nil {
		return nil
	}
	if it.Files, err = s.files.Diffs(it.Changes); err != nil {
		return err
	}
	budget := s.ws.Budget(0)
	for _, ev := range it.Evidence {
		budget.Bytes -= len(ev.Text)
	}
	if r := it.Figures; budget.Capped && r != nil {
		// An agent needs to hear most of those that it should mend.
		const most = 30
		if it.Figures = new(*r); len(r.Figures) > most {
			doubtful := it.DoubtfulFigures()
			it.Figures.Figures = reply.OrEmpty(doubtful[:min(most, len(doubtful))])
		}
		budget.Bytes -= 150 * len(it.Figures.Figures)
	}
	passed := 0
	for i := range it.Files {
		f := &it.Files[i]
		skipped := max(0, min(skip-passed, f.Stat.Total()))
		if f.ListPage(budget, skipped); it.Next == "" && skipped+len(f.Changes) < f.Stat.Total() {
			it.Next = fmt.Sprintf("%d.%d", it.Rev, passed+skipped+len(f.Changes))
		}
		passed += f.Stat.Total()
	}
	return nil
}

// Diff returns the diffs of a revision; 0 is the latest.
func (s *EditService) Diff(id string, rev int) (item.DiffList, error) {
	var e stored.Edit
	err := s.ws.View(func(tx *store.Tx) (err error) {
		e, err = stored.GetEdit(tx, id, rev)
		return err
	})
	if err != nil {
		return item.DiffList{}, err
	}
	files, err := s.files.Diffs(e.Revision.Files)
	return item.DiffList{Files: files}, err
}

// Source returns the parsed view of a version that evidence names.
func (s *ReadService) Source(path string, hash stored.Hash) (*parsers.File, error) {
	return s.ws.Parse(stored.Version{Path: path, Hash: hash})
}
