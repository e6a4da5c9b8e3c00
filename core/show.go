package core

import (
	"fmt"

	"docket/core/edit/snapshot"
	"docket/core/gate"
	"docket/core/item"
	"docket/core/room"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// Item returns an item as it stands, without its diffs. rev is 0 for the latest revision.
func (d *Desk) Item(id string, rev int) (*item.Item, error) {
	var found loaded
	snap, err := snapshot.Take(d.ws, func(tx *store.Tx) error {
		record, err := stored.GetItem(tx, id)
		if err == nil {
			found, err = loadItem(tx, record, rev, true)
		}
		return err
	})
	if err != nil || found.item != nil {
		return found.item, err
	}
	return snap.Show(found.edit)
}

// A loaded item is ready to show, or else an edit, which must first be held against the files.
type loaded struct {
	item *item.Item
	edit stored.Edit
}

// loadItem reads an item of any kind. full is false for a list.
func loadItem(tx *store.Tx, record stored.Item, rev int, full bool) (found loaded, err error) {
	switch record.Kind {
	case stored.KindDraft:
		found.item, err = room.ShowDraft(tx, record.ID, rev, full)
	case stored.KindCall:
		found.item, err = gate.ShownCall(tx, record, rev)
	default:
		found.edit, err = stored.LoadEdit(tx, record, rev)
	}
	return found, err
}

// Show returns an item in full.
func (d *Desk) Show(id string, rev int) (*item.Item, error) { return d.ShowFrom(id, rev, "") }

// ShowFrom is Show, with an edit's changes from the Next of an earlier answer on.
func (d *Desk) ShowFrom(id string, rev int, cursor string) (*item.Item, error) {
	skip := 0
	if cursor != "" {
		if _, err := fmt.Sscanf(cursor, "%d.%d", &rev, &skip); err != nil {
			return nil, stop.Errorf(stop.CodeUsage, "%q is not a cursor: pass the `next` of the answer before", cursor)
		}
	}
	it, err := d.Item(id, rev)
	if err != nil {
		return nil, err
	}
	return it, d.Edits.AddDiffs(it, skip)
}

// withItem gives a Stop the item that it is about, as that stands now.
func (d *Desk) withItem(err error, id string) error {
	return item.AttachTo(err, func() (*item.Item, error) { return d.Show(id, 0) })
}

// showDecided shows an item whose verdict has just been stored.
func (d *Desk) showDecided(id string) (*item.Item, error) {
	it, err := d.Show(id, 0)
	if err != nil {
		return nil, stop.Errorf(stop.CodeInterrupted, "the verdict on %s is stored, but the item cannot be shown: %w", id, err)
	}
	return it, nil
}
