package workspace

import (
	"fmt"

	"docket/core/stored"
	"docket/store"
)

// overdue returns an item whose time has passed, if there is one.
func (ws *Workspace) overdue(tx *store.Tx) (string, bool) {
	for key, id := range stored.Deadlines.Scan(tx, "") {
		return id, key <= stored.DeadlineKey(ws.Now(), id)
	}
	return "", false
}

func (ws *Workspace) expire(tx *store.Tx) error {
	for id, due := ws.overdue(tx); due; id, due = ws.overdue(tx) {
		item, err := stored.GetItem(tx, id)
		if err != nil {
			return err
		}
		if !stored.Deadlines.Has(tx, stored.DeadlineKey(item.Expires, item.ID)) {
			return fmt.Errorf("%w: %s has two times of expiry", store.ErrDamaged, id)
		}
		item.Status = stored.Expired
		ws.PutItem(tx, &item)
		owner := &Workspace{shared: ws.shared, Actor: stored.Actor{Name: item.Agent, Task: item.Task}}
		owner.Record(tx, stored.Event{Kind: "expire", Item: item.ID, Rev: item.Rev})
	}
	return nil
}
