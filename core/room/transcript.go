package room

import (
	"slices"

	"docket/core/item"
	"docket/core/stored"
	"docket/store"
)

// A DraftContext is a draft in its room, at one moment.
type DraftContext struct {
	*item.Draft
	// Before are the last messages that its author had seen, led by the start of its
	// thread. After are the latest of those that came since.
	Before, After []stored.Message
}

// DraftContext returns a revision of a draft with the messages round it.
func (s *Service) DraftContext(id string, rev int) (*DraftContext, error) {
	const before, after = 30, 200
	view := &DraftContext{}
	return view, s.ws.View(func(tx *store.Tx) error {
		it, err := ShowDraft(tx, id, rev, true)
		if err != nil {
			return err
		}
		view.Draft = it.Draft
		span := func(from, to int) (run []stored.Message) {
			for seq := max(1, from); seq <= to; seq++ {
				run = append(run, stored.GetMessage(tx, it.Room, seq))
			}
			return run
		}
		if it.Seq != 0 {
			it.Version = it.Seq - 1 // The room as it was posted into.
		}
		view.Before, view.After = span(it.Written-before+1, it.Written), span(max(it.Written, it.Version-after)+1, it.Version)
		if it.Thread <= it.Written-before {
			view.Before = slices.Concat(span(it.Thread, it.Thread), view.Before)
		}
		return nil
	})
}

// A Transcript is a run of a room's messages, with the drafts that were held among them.
type Transcript struct {
	Page
	// Drafts has them by the message that they were first held after.
	Drafts map[int][]*item.Item
}

// Transcript returns messages for a person to watch, and moves no marker.
func (s *Service) Transcript(query Query) (view Transcript, err error) {
	view.Drafts = map[int][]*item.Item{}
	err = s.ws.View(func(tx *store.Tx) error {
		if view.Page, err = s.ReadPage(tx, query); err != nil || query.Thread != 0 {
			return err
		}
		for seq := view.Earlier; seq <= view.Version; seq++ {
			for _, id := range stored.RoomDrafts.Scan(tx, store.Key(stored.MessageKey(query.Room, seq), "")) {
				it, err := ShowDraft(tx, id, 0, false)
				if err != nil {
					return err
				}
				view.Drafts[seq] = append(view.Drafts[seq], it)
			}
		}
		return nil
	})
	return view, err
}
