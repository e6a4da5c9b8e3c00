package edit

import (
	"errors"
	"fmt"

	"docket/core/edit/snapshot"
	"docket/core/folder"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// UndoApproval restores the files that an approval replaced, all or none, as an approval writes them.
func (s *Service) UndoApproval(e stored.Edit, override string) error {
	writes := stored.WritesOf(stored.Reversed(e.Revision.Files))
	changed := func(path string) *stop.Stop {
		return stop.Refuse(fmt.Sprintf("nothing was undone: %s has changed since %s was approved, and putting the old one back would erase that", path, e.ID), item.ShowOption(e.ID))
	}
	for i, w := range writes {
		if now, err := s.ws.Folder.Hash(w.Path); err != nil || now != w.Before {
			return changed(w.Path)
		}
		if lock, open := s.ws.Folder.OfficeLock(w.Path); open && override == "" {
			return stop.Refuse("nothing was undone: "+snapshot.FileOpenBlocker(w.Path, lock, "bring the edit back").Message, stop.NewOption("undo", "try again", stop.Action{Do: stop.Undo, ID: e.ID}),
				stop.NewOption("override", "undo it anyway; your reason is recorded", stop.Action{Do: stop.Undo, ID: e.ID, Override: "The lock file is left over"}))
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
		return stop.Refuse(err.Error(), stop.NewOption("undo", "try again", stop.Action{Do: stop.Undo, ID: e.ID}))
	}
	return err
}
