package core

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"docket/core/folder"
	"docket/core/item"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// Undo takes back an item's latest verdict, and puts it in the queue again. For an
// approved edit it puts the old files back, if they are still as the approval left
// them. It adds to the history, and erases nothing. override is the reason for
// passing over a file that is open in Office.
func (d *Desk) Undo(id string, rev int, override string) (*item.Item, error) {
	settings, err := d.ws.Config()
	if err = cmp.Or(err, stop.CheckText("the reason", override)); err != nil {
		return nil, err
	}
	var approved stored.Edit
	err = d.ws.Update(func(tx *store.Tx) error {
		it, err := d.ws.Undoable(tx, id, rev)
		switch {
		case err != nil:
			return err
		case it.Kind == stored.KindEdit && it.Status == stored.Approved:
			approved, err = stored.LoadEdit(tx, it, 0)
			return err
		case it.Kind == stored.KindEdit:
			d.ws.Reopen(tx, &it, stored.Pending, stored.Event{})
		case it.Kind == stored.KindDraft:
			d.Rooms.reopenDraft(tx, it, settings.Rooms)
		default:
			return d.Gate.Reopen(tx, it)
		}
		return nil
	})
	if err == nil && approved.ID != "" {
		err = d.Edits.UndoApproval(approved, strings.TrimSpace(override))
	}
	if err != nil {
		return nil, d.withItem(err, id)
	}
	return d.showDecided(id)
}

func (s *GateService) Reopen(tx *store.Tx, it stored.Item) error {
	c, err := loadCall(tx, it)
	if err != nil {
		return err
	}
	if latest := findCall(tx, c.Task, c.latest.Key); latest != nil && latest.ID != c.ID {
		return stop.Refuse(fmt.Sprintf("%s has made that call again, as %s; decide on that one", c.Agent, latest.ID), item.ShowOption(latest.ID))
	}
	if c.Status == stored.Approved {
		countRules(tx, c.latest.Rules, func(count *stored.RuleCount) { count.Overrides-- })
	}
	status := stored.Held
	if it.Expires = (time.Time{}); c.latest.Gate == policy.Blocked {
		status = stored.Blocked
	}
	s.ws.Reopen(tx, &it, status, stored.Event{})
	return nil
}

// UndoApproval restores the files that an approval replaced, all or none, as an approval writes them.
func (s *EditService) UndoApproval(e stored.Edit, override string) error {
	writes := stored.WritesOf(stored.Reversed(e.Revision.Files))
	changed := func(path string) *stop.Stop {
		return stop.Refuse(fmt.Sprintf("nothing was undone: %s has changed since %s was approved, and putting the old one back would erase that", path, e.ID), item.ShowOption(e.ID))
	}
	for i, w := range writes {
		if now, err := s.ws.Folder.Hash(w.Path); err != nil || now != w.Before {
			return changed(w.Path)
		}
		if lock, open := s.ws.Folder.OfficeLock(w.Path); open && override == "" {
			return stop.Refuse("nothing was undone: "+fileOpenBlocker(w.Path, lock, "bring the edit back").Message, stop.NewOption("undo", "try again", "undo", e.ID),
				stop.NewOption("override", "undo it anyway; your reason is recorded", "undo", e.ID, "--override", "The lock file is left over"))
		}
		writes[i].Restore = e.Modes[w.Path]
	}
	in := stored.Intent{Item: e.ID, Undo: true, Submission: stored.Submission{Task: e.Task, Rev: e.Rev, At: s.ws.Now(), Reviewer: s.ws.Actor.Name, Override: override}}
	err := s.ws.Exclusive(func(session *store.Session) error {
		if err := session.Update(func(tx *store.Tx) error {
			it, err := s.ws.Undoable(tx, e.ID, e.Rev)
			if err == nil && len(it.Verdicts) != len(e.Verdicts) {
				err = stop.Refuse("nothing was undone: "+e.ID+" has just had another verdict", item.ShowOption(e.ID))
			}
			if err == nil {
				in.Plan, err = s.ws.Folder.Plan(writes)
			}
			tx.Next(workspace.ApprovalCounter)
			stored.Intents.Put(tx, workspace.IntentKey, in)
			return err
		}); err != nil {
			return err
		}
		return s.ws.Apply(session, in)
	})
	if moved, ok := errors.AsType[*folder.MovedError](err); ok && stop.CodeOf(err) != stop.CodeInterrupted {
		return changed(moved.Path)
	}
	if errors.Is(err, folder.ErrHeldOpen) && stop.CodeOf(err) != stop.CodeInterrupted {
		return stop.Refuse(err.Error(), stop.NewOption("undo", "try again", "undo", e.ID))
	}
	return err
}
