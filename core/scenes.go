package core

import (
	"slices"

	"docket/core/stored"
	"docket/store"
)

// A DraftScene is a draft in its room, at one moment.
type DraftScene struct {
	*Draft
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
		item, err := s.shownDraft(tx, id, rev, true)
		if err != nil {
			return err
		}
		scene.Draft = item.Draft
		span := func(from, to int) (run []stored.Message) {
			for seq := max(1, from); seq <= to; seq++ {
				run = append(run, s.getMessage(tx, item.Room, seq))
			}
			return run
		}
		if item.Seq != 0 {
			item.Version = item.Seq - 1 // The room as it was posted into.
		}
		scene.Before, scene.After = span(item.Written-before+1, item.Written), span(max(item.Written, item.Version-after)+1, item.Version)
		if item.Thread <= item.Written-before {
			scene.Before = slices.Concat(span(item.Thread, item.Thread), scene.Before)
		}
		return nil
	})
}

// A RoomScene is a run of a room's messages, with the drafts that were held among them.
type RoomScene struct {
	RoomPage
	// Drafts has them by the message that they were first held after.
	Drafts map[int][]*Item
}

// RoomScene returns messages for a person to watch, and moves no marker.
func (d *Desk) RoomScene(query RoomQuery) (scene RoomScene, err error) {
	s, err := d.screen()
	if err != nil {
		return scene, err
	}
	scene.Drafts = map[int][]*Item{}
	err = d.view(func(tx *store.Tx) error {
		if scene.RoomPage, err = s.roomPage(tx, query); err != nil || query.Thread != 0 {
			return err
		}
		for seq := scene.Earlier; seq <= scene.Version; seq++ {
			for _, id := range stored.RoomDrafts.Scan(tx, store.Key(stored.MessageKey(query.Room, seq), "")) {
				item, err := s.shownDraft(tx, id, 0, false)
				if err != nil {
					return err
				}
				scene.Drafts[seq] = append(scene.Drafts[seq], item)
			}
		}
		return nil
	})
	return scene, err
}
