package workspace

import (
	"strconv"

	"docket/core/stored"
	"docket/store"
)

// NewItem returns the record of an item that the actor has just made.
func (ws *Workspace) NewItem(tx *store.Tx, kind stored.Kind, prefix string) stored.Item {
	return stored.Item{
		ID: prefix + strconv.Itoa(tx.Next(string(kind))), Kind: kind, Order: tx.Next("item"),
		Agent: ws.Actor.Name, Task: ws.Actor.Task, Created: ws.Now(),
	}
}

// PutItem stores an item, and keeps the queue and the other indexes in step.
func (ws *Workspace) PutItem(tx *store.Tx, item *stored.Item) {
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

// Record appends an act of the actor to the log.
func (ws *Workspace) Record(tx *store.Tx, event stored.Event) {
	event.At, event.Actor, event.Task, event.Turn = ws.Now(), ws.Actor.Name, ws.Actor.Task, ws.Actor.Turn
	event.Role = "agent"
	if ws.Actor.Reviewer {
		event.Role = "reviewer"
	}
	stored.Events.Append(tx, event)
}

// UnsentKey is the actor's key for an item, in Unsent and Ticks.
func (ws *Workspace) UnsentKey(id string) string { return store.Key(id, ws.Actor.Name) }

// Notify puts a notice in an inbox. With a topic, it is added to the one on that
// topic that still stands.
func (ws *Workspace) Notify(tx *store.Tx, owner, topic string, n stored.Notice) {
	n.At, n.First, n.Count = ws.Now(), n.Seq, 1
	number, _ := stored.Topics.Get(tx, store.Key(owner, topic))
	if old, ok := stored.Notices.Get(tx, stored.NoticeKey(owner, number)); ok && !old.Acked {
		n.Number, n.First, n.Count, n.Shown = old.Number, old.First, old.Count+1, old.Shown
	} else {
		n.Number = tx.Next("notice")
		stored.Unacked.Put(tx, stored.NoticeKey(owner, n.Number), n.Number)
	}
	stored.Notices.Put(tx, stored.NoticeKey(owner, n.Number), n)
	if topic != "" {
		stored.Topics.Put(tx, store.Key(owner, topic), n.Number)
	}
}
