package core

import (
	"strconv"

	"docket/core/stored"
	"docket/store"
)

// newItem returns the record of an item that the actor has just made.
func (ws *Workspace) newItem(tx *store.Tx, kind stored.Kind, prefix string) stored.Item {
	return stored.Item{
		ID: prefix + strconv.Itoa(tx.Next(string(kind))), Kind: kind, Order: tx.Next("item"),
		Agent: ws.Actor.Name, Task: ws.Actor.Task, Created: ws.Now(),
	}
}

func (ws *Workspace) putItem(tx *store.Tx, item *stored.Item) {
	item.Updated = ws.Now()
	stored.TrackDeadline(tx, item)
	stored.TrackClosing(tx, item)
	stored.Items.Put(tx, item.ID, *item)
	if item.Kind.Queued(item.Status) {
		stored.OpenItems.Put(tx, store.Ordinal(item.Order), item.ID)
	} else {
		stored.OpenItems.Delete(tx, store.Ordinal(item.Order))
	}
}
