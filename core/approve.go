package core

import (
	"cmp"
	"strings"

	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// Approve lets an item go ahead, if it stands as the reviewer saw it.
func (d *Desk) Approve(a item.Approval) (*item.Item, error) {
	err := cmp.Or(stop.CheckText("the reason", a.Override), stored.Feedback{Comments: a.Comments}.Check())
	if err == nil {
		a.Comments, err = d.Edits.QuoteComments(a.Comments)
	}
	if err != nil {
		return nil, err
	}
	a.Override = strings.TrimSpace(a.Override)
	var it stored.Item
	if err := d.ws.View(func(tx *store.Tx) (err error) {
		it, err = stored.GetItem(tx, a.ID)
		return err
	}); err != nil {
		return nil, err
	}
	switch it.Kind {
	case stored.KindDraft:
		err = d.Rooms.ApproveDraft(a)
	case stored.KindCall:
		err = d.Gate.Approve(a)
	default:
		err = d.Edits.Approve(a)
	}
	if err != nil {
		return nil, d.withItem(err, a.ID)
	}
	return d.showDecided(a.ID)
}
