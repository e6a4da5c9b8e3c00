package core

import (
	"cmp"
	"strings"

	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// Undo takes back an item's latest verdict, and puts it in the queue again. For an
// approved edit it puts the old files back, if they are still as the approval left
// them. It adds to the history, and erases nothing. override is the reason for
// passing over a file that is open in Office.
func (d *Desk) Undo(id string, rev int, override string) (*item.Item, error) {
	settings, err := d.ws.Config()
	if err = cmp.Or(err, stop.CheckText("the reason", override)); err != nil {
		return nil, err
	}
	var approved stored.Edit
	err = d.ws.Update(func(tx *store.Tx) error {
		it, err := d.ws.Undoable(tx, id, rev)
		switch {
		case err != nil:
			return err
		case it.Kind == stored.KindEdit && it.Status == stored.Approved:
			approved, err = stored.LoadEdit(tx, it, 0)
			return err
		case it.Kind == stored.KindEdit:
			d.ws.Reopen(tx, &it, stored.Pending, stored.Event{})
		case it.Kind == stored.KindDraft:
			d.Rooms.ReopenDraft(tx, it, settings.Rooms)
		default:
			return d.Gate.Reopen(tx, it)
		}
		return nil
	})
	if err == nil && approved.ID != "" {
		err = d.Edits.UndoApproval(approved, strings.TrimSpace(override))
	}
	if err != nil {
		return nil, d.withItem(err, id)
	}
	return d.showDecided(id)
}
