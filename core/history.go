package core

import (
	"context"
	"slices"
	"strings"

	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/stored"
	"docket/store"
)

// History returns, in brief, up to limit of the items that have left the queue, the latest
// first. With a query it keeps those that have all its words in their id, summary, people,
// status, notes, comments or files. Drafts that their authors settled are many, and only a query finds them.
func (d *Desk) History(ctx context.Context, query string, limit int) ([]*item.Item, error) {
	const batch = 1000 // The lock is let go between batches.
	words := strings.Fields(strings.ToLower(query))
	var found []*item.Item
	for from, more := "", true; more && len(found) < limit && ctx.Err() == nil; {
		more = false
		if err := d.ws.View(func(tx *store.Tx) error {
			seen := 0
			for key, id := range stored.ClosedItems.ScanFrom(tx, "", from) {
				if seen++; seen > batch || len(found) == limit {
					from, more = key, true
					break
				}
				it, err := d.past(tx, id)
				if err != nil {
					return err
				}
				if len(words) == 0 && it.Draft != nil && it.Verdict == nil {
					continue
				}
				if text := it.SearchText(words); !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
					found = append(found, it)
				}
			}
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return found, ctx.Err()
}

// past returns an item as it was when it was decided.
func (d *Desk) past(tx *store.Tx, id string) (*item.Item, error) {
	record, err := stored.GetItem(tx, id)
	if err != nil {
		return nil, err
	}
	found, err := loadItem(tx, record, 0, true)
	if err != nil || found.item != nil {
		return found.item, err
	}
	return item.AsDecided(found.edit), nil
}

// LastDecided returns the item that the reviewer last gave a verdict that still stands, or nil.
func (d *Desk) LastDecided() (last *item.Item, err error) {
	const lookBack = 200
	err = d.ws.View(func(tx *store.Tx) error {
		records := stored.LoadOpenItems(tx)
		open := len(records)
		for _, id := range stored.ClosedItems.Scan(tx, "") {
			it, _ := stored.Items.Get(tx, id)
			if records = append(records, it); len(records) == open+lookBack {
				break
			}
		}
		for _, it := range records {
			v := it.LastVerdict(it.Rev)
			if v != nil && it.CombinedInto == "" && (it.Combines == nil || it.Status != stored.Withdrawn) && v.By == d.ws.Actor.Name && v.Rev == it.Rev && (v.Status == it.Status || v.Status == stored.Approved) && (last == nil || v.At.After(last.Verdict.At)) {
				if last, err = d.past(tx, it.ID); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return last, err
}

// Today returns the approved edits among some items as they stand now, by id.
func (d *Desk) Today(past []*item.Item) (map[string]*item.Item, error) {
	var edits []stored.Edit
	snap, err := snapshot.Take(d.ws, func(tx *store.Tx) error {
		for _, it := range past {
			if e, err := stored.GetEdit(tx, it.ID, 0); err == nil && e.Status == stored.Approved {
				edits = append(edits, e)
			}
		}
		return nil
	})
	today := map[string]*item.Item{}
	for i := 0; i < len(edits) && err == nil; i++ {
		today[edits[i].ID], err = snap.Show(edits[i])
	}
	return today, err
}
