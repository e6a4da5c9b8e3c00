package core

import (
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// showEdit returns an edit's latest revision in full.
func (d *Desk) showEdit(id string) (*Item, error) {
	var e stored.Edit
	s, err := d.survey(func(tx *store.Tx) (err error) {
		e, err = stored.GetEdit(tx, id, 0)
		return err
	})
	if err != nil {
		return nil, err
	}
	item, err := s.show(e)
	if err != nil {
		return nil, err
	}
	return item, d.addDiffs(item, 0)
}

// withEdit gives a Stop the edit that it is about, as that stands now.
func (d *Desk) withEdit(err error, id string) error {
	return attachItem(err, func() (*Item, error) { return d.showEdit(id) })
}

// editOptions are an agent's next steps once its edit has a verdict other than approval.
func editOptions(item *Item) []stop.Option {
	if item.Status == stored.SentBack {
		return append(waysToRevise(item), withdrawOption(item.ID))
	}
	return []stop.Option{stop.NewOption("show", "see the edit; nothing of it was written", "show", item.ID)}
}
