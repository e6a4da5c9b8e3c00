package core

import (
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// showEdit returns an edit's latest revision in full.
func (s *EditService) showEdit(id string) (*item.Item, error) {
	var e stored.Edit
	snap, err := Take(s.ws, func(tx *store.Tx) (err error) {
		e, err = stored.GetEdit(tx, id, 0)
		return err
	})
	if err != nil {
		return nil, err
	}
	it, err := snap.show(e)
	if err != nil {
		return nil, err
	}
	return it, s.addDiffs(it, 0)
}

// withEdit gives a Stop the edit that it is about, as that stands now.
func (s *EditService) withEdit(err error, id string) error {
	return item.AttachTo(err, func() (*item.Item, error) { return s.showEdit(id) })
}

// editOptions are an agent's next steps once its edit has a verdict other than approval.
func editOptions(it *item.Item) []stop.Option {
	if it.Status == stored.SentBack {
		return append(reviseOptions(it), item.WithdrawOption(it.ID))
	}
	return []stop.Option{stop.NewOption("show", "see the edit; nothing of it was written", "show", it.ID)}
}
