package stored

import (
	"time"

	"docket/store"
)

// DeadlineKey is a key of Deadlines.
func DeadlineKey(at time.Time, id string) string {
	return store.Key(at.UTC().Format("2006-01-02T15:04:05.000"), id)
}

// TrackDeadline is called before an item is stored. Only a held or approved item expires.
func TrackDeadline(tx *store.Tx, item *Item) {
	if old, ok := Items.Get(tx, item.ID); ok && !old.Expires.IsZero() {
		Deadlines.Delete(tx, DeadlineKey(old.Expires, old.ID))
	}
	if item.Status != Held && item.Status != Approved {
		item.Expires = time.Time{}
	}
	if !item.Expires.IsZero() {
		Deadlines.Put(tx, DeadlineKey(item.Expires, item.ID), item.ID)
	}
}

// TrackClosing is called before an item is stored.
func TrackClosing(tx *store.Tx, item *Item) {
	const top = 999_999_999_999
	if item.Closed != 0 {
		ClosedItems.Delete(tx, store.Ordinal(top-item.Closed))
	}
	if item.Closed = 0; !item.Kind.Queued(item.Status) {
		item.Closed = tx.Next("closed")
		ClosedItems.Put(tx, store.Ordinal(top-item.Closed), item.ID)
	}
}
