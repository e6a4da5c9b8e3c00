package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/reply"
	"docket/core/room"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/watch"
	"docket/store"
)

// An InboxItem is one line of an inbox.
type InboxItem struct {
	ID   string            `json:"id"`
	Kind stored.NoticeKind `json:"kind"`
	From string            `json:"from"`
	// Ref is an item's id, or ROOM#SEQ for a message or a thread.
	Ref     string    `json:"ref"`
	Preview string    `json:"preview"`
	Room    string    `json:"room,omitempty"`
	Count   int       `json:"count"`
	At      time.Time `json:"at"`
	Acked   bool      `json:"acked,omitempty"`
	// Text and Messages are given only by ShowInboxItem.
	Text     string           `json:"text,omitempty"`
	Messages []stored.Message `json:"messages,omitempty"`
}

// An InboxQuery picks inbox items.
type InboxQuery struct {
	Kind stored.NoticeKind
	Room string
	// All adds the items that have been acknowledged.
	All bool
	// Cursor is the Next of the page before.
	Cursor string
	Limit  reply.Limit
	// Wait is how long to wait for an item, if there is none.
	Wait time.Duration
}

// An Inbox is a page of items, oldest first.
type Inbox struct {
	Items []InboxItem `json:"items"`
	Next  string      `json:"next"`
}

func inboxItem(tx *store.Tx, n stored.Notice) InboxItem {
	it := InboxItem{ID: n.ID(), Kind: n.Kind, From: n.From, Ref: n.Item, Preview: phrase.Preview(n.Text), Room: n.Room, Count: n.Count, At: n.At, Acked: n.Acked}
	if n.Item == "" {
		it.Ref, it.Preview = fmt.Sprintf("%s#%d", n.Room, n.Seq), phrase.Preview(stored.GetMessage(tx, n.Room, n.Seq).Text)
	}
	if n.Kind == stored.NoticeThread {
		it.Ref = fmt.Sprintf("%s#%d", n.Room, n.Thread)
	}
	return it
}

// Inbox lists the actor's inbox. A wait that runs out of time comes as a Stop.
func (d *Desk) Inbox(ctx context.Context, query InboxQuery) (inbox Inbox, err error) {
	if !slices.Contains([]stored.NoticeKind{"", stored.NoticeMention, stored.NoticeThread, stored.NoticeVerdict, stored.NoticeStale}, query.Kind) {
		return inbox, stop.Errorf(stop.CodeUsage, "%q is not a kind of inbox item: the kinds are mention, thread, verdict and stale", query.Kind)
	}
	if query.Room != "" {
		if query.Room, err = room.Name(query.Room); err != nil {
			return inbox, err
		}
	}
	found, err := watch.Await(ctx, d.ws, query.Wait, func() (bool, []*item.Item, error) {
		edits, err := d.Edits.NotifyStale()
		if err == nil {
			inbox, err = d.inboxPage(query)
		}
		return len(inbox.Items) > 0, edits, err
	})
	if err != nil || found || query.Wait == 0 {
		return inbox, err
	}
	again := stop.Action{Do: stop.Inbox, Wait: query.Wait, Kind: string(query.Kind), Room: query.Room, Cursor: query.Cursor}
	return inbox, &stop.Stop{Outcome: stop.OutcomeWaiting, Reason: "nothing has come", Answer: &inbox, Options: []stop.Option{stop.NewOption("wait", "go on waiting", again)}}
}

func (d *Desk) inboxPage(query InboxQuery) (Inbox, error) {
	inbox := Inbox{Items: []InboxItem{}}
	after, err := strconv.Atoi(cmp.Or(query.Cursor, "0"))
	if err != nil || after < 0 {
		return inbox, stop.Errorf(stop.CodeUsage, "%q is not a cursor: pass the \"next\" of the last answer", query.Cursor)
	}
	// An inbox is for a glance, so its page is short.
	const page = 50
	space := reply.NewBudget(cmp.Or(query.Limit, page), true)
	var listed []stored.Notice
	if err := d.ws.View(func(tx *store.Tx) error {
		for n := range d.notices(tx, query.All, after) {
			if cmp.Or(query.Kind, n.Kind) != n.Kind || cmp.Or(query.Room, n.Room) != n.Room {
				continue
			}
			if !space.Take(0) {
				inbox.Next = strconv.Itoa(listed[len(listed)-1].Number)
				break
			}
			listed, inbox.Items = append(listed, n), append(inbox.Items, inboxItem(tx, n))
		}
		return nil
	}); err != nil {
		return inbox, err
	}
	return inbox, d.markShown(listed)
}

func (d *Desk) notices(tx *store.Tx, all bool, after int) func(func(stored.Notice) bool) {
	prefix, from := store.Key(d.ws.Actor.Name, ""), store.Ordinal(after+1)
	return func(yield func(stored.Notice) bool) {
		if all {
			for _, n := range stored.Notices.ScanFrom(tx, prefix, from) {
				if !yield(n) {
					return
				}
			}
			return
		}
		for key := range stored.Unacked.ScanFrom(tx, prefix, from) {
			if n, _ := stored.Notices.Get(tx, key); !yield(n) {
				return
			}
		}
	}
}

// markShown notes how many updates the actor has been told of, which is the
// version that its acknowledgement names.
func (d *Desk) markShown(shown []stored.Notice) error {
	if shown = slices.DeleteFunc(shown, func(n stored.Notice) bool { return n.Shown == n.Count }); len(shown) == 0 {
		return nil
	}
	return d.ws.Update(func(tx *store.Tx) error {
		for _, was := range shown {
			n, _ := stored.Notices.Get(tx, stored.NoticeKey(d.ws.Actor.Name, was.Number))
			n.Shown = max(n.Shown, was.Count)
			stored.Notices.Put(tx, stored.NoticeKey(d.ws.Actor.Name, n.Number), n)
		}
		return nil
	})
}

// NewInInbox counts the actor's items that it has not been shown, up to a hundred.
func (d *Desk) NewInInbox() (count int, err error) {
	const most = 100
	if _, err := d.Edits.NotifyStale(); err != nil {
		return 0, err
	}
	err = d.ws.View(func(tx *store.Tx) error {
		for n := range d.notices(tx, false, 0) {
			if n.Shown < n.Count {
				count++
			}
			if count == most {
				break
			}
		}
		return nil
	})
	return count, err
}

func (d *Desk) getNotice(tx *store.Tx, id string) (stored.Notice, error) {
	digits, prefixed := strings.CutPrefix(strings.ToLower(id), "i")
	number, _ := strconv.Atoi(digits)
	n, ok := stored.Notices.Get(tx, stored.NoticeKey(d.ws.Actor.Name, number))
	if !ok || !prefixed {
		return n, stop.WithAdvice(stop.Errorf(stop.CodeNotFound, "there is no %q in the inbox of %s", id, d.ws.Actor.Name),
			". To see all that it has, use %s", stop.Action{Do: stop.Inbox, All: true})
	}
	return n, nil
}

// ShowInboxItem returns an item with its full text.
func (d *Desk) ShowInboxItem(id string) (it InboxItem, err error) {
	var n stored.Notice
	err = d.ws.View(func(tx *store.Tx) error {
		if n, err = d.getNotice(tx, id); err != nil {
			return err
		}
		it = inboxItem(tx, n)
		if it.Text = n.Text; n.Item != "" {
			return nil
		}
		if it.Text = stored.GetMessage(tx, n.Room, n.Seq).Text; n.Kind != stored.NoticeThread {
			return nil
		}
		page, err := d.Rooms.ReadPage(tx, room.Query{Room: n.Room, Thread: n.Thread, Since: new(n.First - 1)})
		it.Messages = page.Messages
		return err
	})
	if err != nil {
		return it, err
	}
	return it, d.markShown([]stored.Notice{n})
}

// Acknowledged is the answer to an acknowledgement.
type Acknowledged struct {
	Acked []string `json:"acked"`
	// Items are those that stay, because more came after they were last shown.
	Items []InboxItem `json:"items,omitempty"`
}

// Ack takes items out of the inbox. One that has had an update since the actor
// last saw it stays, and comes back in a Stop.
func (d *Desk) Ack(ids []string) (Acknowledged, error) {
	answer := Acknowledged{Acked: []string{}}
	var kept []string
	err := d.ws.Update(func(tx *store.Tx) error {
		for _, id := range ids {
			n, err := d.getNotice(tx, id)
			switch {
			case err != nil:
				return err
			case slices.Contains(kept, n.ID()) || slices.Contains(answer.Acked, n.ID()):
				continue
			case n.Shown > 0 && n.Shown < n.Count:
				n.Shown, kept, answer.Items = n.Count, append(kept, n.ID()), append(answer.Items, inboxItem(tx, n))
			default:
				n.Acked, answer.Acked = true, append(answer.Acked, n.ID())
				stored.Unacked.Delete(tx, stored.NoticeKey(d.ws.Actor.Name, n.Number))
			}
			stored.Notices.Put(tx, stored.NoticeKey(d.ws.Actor.Name, n.Number), n)
		}
		return nil
	})
	if err != nil || len(kept) == 0 {
		return answer, err
	}
	return answer, &stop.Stop{Outcome: string(stored.Held), Answer: &answer, Reason: "more has come in " + strings.Join(kept, ", ") + " since you looked, so that stays in the inbox", Options: []stop.Option{
		stop.NewOption("show", "read what came", stop.Action{Do: stop.ShowInbox, ID: kept[0]}),
		stop.NewOption("ack", "acknowledge that too", stop.Action{Do: stop.AckInbox, IDs: kept}),
	}}
}
