package core

import (
	"fmt"
	"time"

	"docket/store"
)

// deadlines lists the items that have an Expires, soonest first. Every call looks
// at the first of them, so an item is never seen, or acted on, past its time.
var deadlines = store.Table[string]{Name: "deadlines", Unlogged: true}

func deadlineKey(at time.Time, id string) string {
	return store.Key(at.UTC().Format("2006-01-02T15:04:05.000"), id)
}

// trackDeadline is called before an item is stored. Only a held or approved item expires.
func trackDeadline(tx *store.Tx, item *itemRecord) {
	if old, ok := items.Get(tx, item.ID); ok && !old.Expires.IsZero() {
		deadlines.Delete(tx, deadlineKey(old.Expires, old.ID))
	}
	if item.Status != Held && item.Status != Approved {
		item.Expires = time.Time{}
	}
	if !item.Expires.IsZero() {
		deadlines.Put(tx, deadlineKey(item.Expires, item.ID), item.ID)
	}
}

// overdue returns an item whose time has passed, if there is one.
func (d *Desk) overdue(tx *store.Tx) (string, bool) {
	for key, id := range deadlines.Scan(tx, "") {
		return id, key <= deadlineKey(d.Now(), id)
	}
	return "", false
}

func (d *Desk) expire(tx *store.Tx) error {
	for id, due := d.overdue(tx); due; id, due = d.overdue(tx) {
		item, err := getItem(tx, id)
		if err != nil {
			return err
		}
		if !deadlines.Has(tx, deadlineKey(item.Expires, item.ID)) {
			return fmt.Errorf("%w: %s has two times of expiry", store.ErrDamaged, id)
		}
		item.Status = Expired
		d.putItem(tx, &item)
		owner := &Desk{workspace: d.workspace, actor: Actor{Name: item.Agent, Task: item.Task}}
		owner.record(tx, Event{Kind: "expire", Item: item.ID, Rev: item.Rev})
	}
	return nil
}
