package core

import (
	"slices"

	"docket/core/item"
	"docket/core/stored"
	"docket/store"
)

// A DraftScene is a draft in its room, at one moment.
type DraftScene struct {
	*item.Draft
	// Before are the last messages that its author had seen, led by the start of its
	// thread. After are the latest of those that came since.
	Before, After []stored.Message
}

// DraftScene returns a revision of a draft with the messages round it.
func (d *Desk) DraftScene(id string, rev int) (*DraftScene, error) {
	const before, after = 30, 200
	s, err := d.screen()
	if err != nil {
		return nil, err
	}
	scene := &DraftScene{}
	return scene, d.view(func(tx *store.Tx) error {
		it, err := s.shownDraft(tx, id, rev, true)
		if err != nil {
			return err
		}
		scene.Draft = it.Draft
		span := func(from, to int) (run []stored.Message) {
			for seq := max(1, from); seq <= to; seq++ {
				run = append(run, s.getMessage(tx, it.Room, seq))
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

// A RoomScene is a run of a room's messages, with the drafts that were held among them.
type RoomScene struct {
	RoomPage
	// Drafts has them by the message that they were first held after.
	Drafts map[int][]*item.Item
}

// RoomScene returns messages for a person to watch, and moves no marker.
func (d *Desk) RoomScene(query RoomQuery) (scene RoomScene, err error) {
	s, err := d.screen()
	if err != nil {
		return scene, err
	}
	scene.Drafts = map[int][]*item.Item{}
	err = d.view(func(tx *store.Tx) error {
		if scene.RoomPage, err = s.roomPage(tx, query); err != nil || query.Thread != 0 {
			return err
		}
		for seq := scene.Earlier; seq <= scene.Version; seq++ {
			for _, id := range stored.RoomDrafts.Scan(tx, store.Key(stored.MessageKey(query.Room, seq), "")) {
				it, err := s.shownDraft(tx, id, 0, false)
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
