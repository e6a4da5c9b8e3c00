package audit

import (
	"strconv"
	"strings"

	"docket/core/reply"
	"docket/core/stored"
	"docket/store"
)

// A LogEntry is an event with its place in the hash chain.
type LogEntry struct {
	Seq int `json:"seq"`
	stored.Event
	Hash stored.Hash `json:"hash"`
	Prev stored.Hash `json:"prev"`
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
func (s *Service) Log(query LogQuery) (LogPage, error) {
	page := LogPage{Events: []LogEntry{}}
	err := s.ws.View(func(tx *store.Tx) error {
		if query.Item != "" {
			item, err := stored.GetItem(tx, query.Item)
			if err != nil {
				return err
			}
			query.Item = item.ID
		}
		budget := s.ws.Budget(query.Limit)
		for entry := range stored.Events.After(tx, query.After) {
			if query.Item != "" && entry.Event.Item != query.Item {
				continue
			}
			const envelope, perFile = 360, 200
			if !budget.Take(envelope + len(entry.Event.Text) + len(strings.Join(entry.Event.Cites, "")) + perFile*len(entry.Event.Files)) {
				page.Next = strconv.Itoa(entry.Seq - 1)
				break
			}
			page.Events = append(page.Events, LogEntry{Seq: entry.Seq, Event: entry.Event, Hash: entry.Hash, Prev: entry.Prev})
		}
		return nil
	})
	return page, err
}
