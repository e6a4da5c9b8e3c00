package edit

import (
	"cmp"
	"fmt"

	"docket/core/access"
	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/reply"
	"docket/core/stored"
	"docket/store"
)

// showEdit returns an edit's latest revision in full.
func (s *Service) showEdit(id string) (*item.Item, error) {
	var e stored.Edit
	snap, err := snapshot.Take(s.ws, func(tx *store.Tx) (err error) {
		e, err = stored.GetEdit(tx, id, 0)
		return err
	})
	if err != nil {
		return nil, err
	}
	it, err := snap.Show(e)
	if err != nil {
		return nil, err
	}
	return it, s.AddDiffs(it, 0)
}

// withEdit gives a Stop the edit that it is about, as that stands now.
func (s *Service) withEdit(err error, id string) error {
	return item.AttachTo(err, func() (*item.Item, error) { return s.showEdit(id) })
}

// AddDiffs gives an edit its files, with as many changes as fit in one answer, after the first few.
func (s *Service) AddDiffs(it *item.Item, skip int) (err error) {
	if it.Edit == nil {
		return nil
	}
	if it.Files, err = s.files.CompareAll(it.Changes); err != nil {
		return err
	}
	// Pages are counted on what the actor will get.
	filter, err := access.For(s.ws)
	if err = cmp.Or(err, filter.Apply(it)); err != nil {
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
			untraced := r.Ranked()[:min(most, r.Total()-r.Traced)]
			it.Figures.Figures = reply.OrEmpty(untraced)
		}
		for _, f := range it.Figures.Figures {
			budget.Bytes -= 80 + len(f.Why) + len(f.How) + 100*len(f.Sources())
		}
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
func (s *Service) Diff(id string, rev int) (item.DiffList, error) {
	var e stored.Edit
	err := s.ws.View(func(tx *store.Tx) (err error) {
		e, err = stored.GetEdit(tx, id, rev)
		return err
	})
	if err != nil {
		return item.DiffList{}, err
	}
	files, err := s.files.CompareAll(e.Revision.Files)
	return item.DiffList{Files: files}, err
}
