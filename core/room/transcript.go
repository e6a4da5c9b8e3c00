package room

import (
	"slices"

	"docket/core/access"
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
	filter, err := access.For(s.ws)
	if err != nil {
		return nil, err
	}
	scene := &DraftContext{}
	return scene, s.ws.View(func(tx *store.Tx) error {
		it, err := ShowDraft(filter, tx, id, rev, true)
		if err != nil {
			return err
		}
		scene.Draft = it.Draft
		span := func(from, to int) (run []stored.Message) {
			for seq := max(1, from); seq <= to; seq++ {
				run = append(run, filter.GetMessage(tx, it.Room, seq))
			}
			return run
		}
		if it.Seq != 0 {
			it.Version = it.Seq - 1 // The room as it was posted into.
		}
		scene.Before, scene.After = span(it.Written-before+1, it.Written), span(max(it.Written, it.Version-after)+1, it.Version)
		if it.Thread <= it.Written-before {
			scene.Before = slices.Concat(span(it.Thread, it.Thread), scene.Before)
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
func (s *Service) Transcript(query Query) (scene Transcript, err error) {
	filter, err := access.For(s.ws)
	if err != nil {
		return scene, err
	}
	scene.Drafts = map[int][]*item.Item{}
	err = s.ws.View(func(tx *store.Tx) error {
		if scene.Page, err = ReadPage(filter, tx, query); err != nil || query.Thread != 0 {
			return err
		}
		for seq := scene.Earlier; seq <= scene.Version; seq++ {
			for _, id := range stored.RoomDrafts.Scan(tx, store.Key(stored.MessageKey(query.Room, seq), "")) {
				it, err := ShowDraft(filter, tx, id, 0, false)
				if err != nil {
					return err
				}
				scene.Drafts[seq] = append(scene.Drafts[seq], it)
			}
		}
		return nil
	})
	return scene, err
}
