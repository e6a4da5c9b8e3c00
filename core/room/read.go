package room

import (
	"context"
	"slices"
	"strconv"
	"time"

	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/watch"
	"docket/store"
)

// A Query picks messages. With neither Since nor Unread it gives the latest.
type Query struct {
	Room string
	// Since starts after a version, and Unread after the actor's marker.
	Since  *int
	Unread bool
	// Thread keeps one thread. Reading it leaves the marker where it is.
	Thread int
	Limit  reply.Limit
	// Wait is how long to wait for a message, if none follows Since or the marker.
	Wait time.Duration
}

// A Page is a run of messages, oldest first.
type Page struct {
	Room     string           `json:"room"`
	Version  int              `json:"version"`
	Messages []stored.Message `json:"messages"`
	// Seen is the actor's marker after this read: the version that a send will name.
	Seen int `json:"seen"`
	// Earlier counts the messages that a read of the latest left out.
	Earlier int `json:"earlier,omitempty"`
	// Next is the version to read on from, or "".
	Next   string `json:"next"`
	Review bool   `json:"review,omitempty"`
}

// Read returns messages, and moves the actor's marker to the last of them or, with none, to the room's end.
func (s *Service) Read(ctx context.Context, query Query) (page Page, err error) {
	settings, err := s.ws.Config()
	if err != nil {
		return page, err
	}
	if query.Room, err = Name(query.Room); err != nil {
		return page, err
	}
	query.Unread = query.Since == nil && (query.Unread || query.Wait > 0)
	var known bool
	found, err := watch.Until(ctx, s.ws, query.Wait, func(tx *store.Tx) (bool, error) {
		known = stored.Rooms.Has(tx, query.Room)
		page, err = s.ReadPage(tx, query)
		return len(page.Messages) > 0, err
	})
	if err != nil {
		return page, err
	}
	page.Review = settings.Rooms.Reviewed(query.Room)
	marker := page.Seen
	if found && query.Thread == 0 {
		page.Seen = max(marker, page.Messages[len(page.Messages)-1].Seq)
	} else if query.Thread == 0 {
		page.Seen = page.Version // Nothing follows the version that the reader named.
	}
	if !known || page.Seen != marker {
		err = s.MarkRead(query.Room, page.Seen)
	}
	if err == nil && !found && query.Wait > 0 {
		again := stop.Action{Do: stop.ReadRoom, Room: query.Room, Wait: query.Wait, Since: query.Since, Thread: query.Thread}
		err = &stop.Stop{Outcome: stop.OutcomeWaiting, Reason: "nothing new in #" + query.Room, Answer: &page, Options: []stop.Option{stop.NewOption("wait", "go on waiting", again)}}
	}
	return page, err
}

// MarkRead moves the actor's marker in a room, and never back.
func (s *Service) MarkRead(room string, version int) error {
	return s.ws.Update(func(tx *store.Tx) error {
		version = min(version, s.UseRoom(tx, room).Version)
		if reader := getMember(tx, room, s.ws.Actor); reader.Marker < version {
			reader.Marker = version
			putMember(tx, room, reader)
		}
		return nil
	})
}

// Peek is Read with no wait, and leaves the marker where it is.
func (s *Service) Peek(query Query) (page Page, err error) {
	err = s.ws.View(func(tx *store.Tx) error {
		page, err = s.ReadPage(tx, query)
		return err
	})
	return page, err
}

// ReadPage returns the messages that a query picks, within a transaction. It moves no marker.
func (s *Service) ReadPage(tx *store.Tx, query Query) (Page, error) {
	room := getRoom(tx, query.Room)
	page := Page{Room: room.Name, Version: room.Version, Messages: []stored.Message{}, Seen: getMember(tx, room.Name, s.ws.Actor).Marker}
	thread, err := threadOf(tx, room, query.Thread)
	if err != nil {
		return page, err
	}
	since := 0
	if query.Since != nil {
		since = *query.Since
	} else if query.Unread {
		since = page.Seen
	}
	if err := room.CheckVersion(since); err != nil {
		return page, err
	}

	// A room has no end, so a person too gets a page unless they ask for more.
	space := reply.NewBudget(query.Limit, true)
	take := func(seq int) bool {
		m := stored.GetMessage(tx, room.Name, seq)
		if space.Capped && !s.ws.Actor.Reviewer {
			m = m.Cut(reply.PageBytes)
		}
		fits := space.Take(m.AnswerSize())
		if fits {
			page.Messages = append(page.Messages, m)
		}
		return fits
	}
	if thread == 0 && query.Since == nil && !query.Unread {
		for page.Earlier = room.Version; page.Earlier > 0 && take(page.Earlier); {
			page.Earlier--
		}
		slices.Reverse(page.Messages)
		return page, nil
	}
	for seq := range following(tx, room, thread, since) {
		if !take(seq) {
			page.Next = strconv.Itoa(page.Messages[len(page.Messages)-1].Seq)
			break
		}
	}
	return page, nil
}

// following yields the numbers of the messages after a version, in one thread or, for 0, in all.
func following(tx *store.Tx, room stored.Room, thread, since int) func(func(int) bool) {
	return func(yield func(int) bool) {
		if thread == 0 {
			for seq := since + 1; seq <= room.Version && yield(seq); {
				seq++
			}
			return
		}
		if thread > since && !yield(thread) {
			return
		}
		for _, seq := range stored.Replies.ScanFrom(tx, stored.ThreadKey(room.Name, thread, ""), store.Ordinal(since+1)) {
			if !yield(seq) {
				return
			}
		}
	}
}
