package core

import (
	"strconv"
	"strings"
	"time"

	"docket/core/place"
	"docket/core/reply"
	"docket/store"
)

var events store.Log[Event]

// An Event is one act, as the log keeps it.
type Event struct {
	At   time.Time `json:"at"`
	Kind string    `json:"kind"`
	// Actor did it, as an "agent" or a "reviewer".
	Actor string `json:"actor"`
	Role  string `json:"role"`
	Task  string `json:"task"`
	Turn  int    `json:"turn,omitempty"`
	Item  string `json:"item,omitempty"`
	Rev   int    `json:"rev,omitempty"`
	// Message is the number of the message that it put in Room.
	Room    string `json:"room,omitempty"`
	Message int    `json:"message,omitempty"`
	// Text is the summary, note or reason that came with it.
	Text string `json:"text,omitempty"`
	// Cites are the places read, cited or commented on, with whole hashes.
	Cites  []string     `json:"cites,omitempty"`
	Parser string       `json:"parser,omitempty"`
	Files  []FileChange `json:"files,omitempty"`
	State  Hash         `json:"state,omitempty"`
}

// ShortCites are the event's citations as answers spell them.
func (e Event) ShortCites() []string {
	cites := make([]string, len(e.Cites))
	for i, cite := range e.Cites {
		p := place.ParseCite(cite)
		cites[i] = place.Cite(p.Path, Hash(p.Hash), p.Locator)
	}
	return cites
}

// record appends an act of the desk's actor to the log.
func (d *Desk) record(tx *store.Tx, event Event) {
	event.At, event.Actor, event.Task, event.Turn = d.Now(), d.actor.Name, d.actor.Task, d.actor.Turn
	event.Role = "agent"
	if d.actor.Reviewer {
		event.Role = "reviewer"
	}
	events.Append(tx, event)
}

// A LogEntry is an event with its place in the hash chain.
type LogEntry struct {
	Seq int `json:"seq"`
	Event
	Hash Hash `json:"hash"`
	Prev Hash `json:"prev"`
}

// A LogQuery picks events.
type LogQuery struct {
	// Item keeps only the events of one item.
	Item string
	// After is the number of the last event already seen.
	After int
	Limit reply.Limit
}

// A LogPage is a run of events, oldest first.
type LogPage struct {
	Events []LogEntry `json:"events"`
	// Next is the cursor for the events that follow, or "".
	Next string `json:"next"`
}

// Log returns events, and checks the chain over those it passes.
func (d *Desk) Log(query LogQuery) (LogPage, error) {
	page := LogPage{Events: []LogEntry{}}
	s, err := d.screen()
	if err != nil {
		return page, err
	}
	err = d.view(func(tx *store.Tx) error {
		if query.Item != "" {
			item, err := getItem(tx, query.Item)
			if err != nil {
				return err
			}
			query.Item = item.ID
		}
		budget := d.budget(query.Limit)
		for entry := range events.After(tx, query.After) {
			if query.Item != "" && entry.Event.Item != query.Item {
				continue
			}
			const envelope, perFile = 360, 200
			if !budget.Take(envelope + len(entry.Event.Text) + len(strings.Join(entry.Event.Cites, "")) + perFile*len(entry.Event.Files)) {
				page.Next = strconv.Itoa(entry.Seq - 1)
				break
			}
			page.Events = append(page.Events, LogEntry{Seq: entry.Seq, Event: s.event(entry.Event), Hash: entry.Hash, Prev: entry.Prev})
		}
		return nil
	})
	return page, err
}
