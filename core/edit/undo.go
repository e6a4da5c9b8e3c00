package edit

import (
	"errors"
	"fmt"
	"slices"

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
		writes[i].Restore, writes[i].RestoreMetadata = e.Modes[w.Path], e.Metadata[w.Path]
	}
	if warnings := s.undoWarnings(e); len(warnings) > 0 && override == "" {
		return stop.Refuse("nothing was undone: "+item.BlockerSentence(warnings), stop.NewOption("undo", "try again", stop.Action{Do: stop.Undo, ID: e.ID}),
			stop.NewOption("override", "undo it anyway; your reason is recorded", stop.Action{Do: stop.Undo, ID: e.ID, Override: "Undone despite " + string(warnings[0].Kind)}))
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
	if needsPerson(err) && stop.CodeOf(err) != stop.CodeInterrupted {
		return stop.Refuse(err.Error(), stop.NewOption("undo", "try again", stop.Action{Do: stop.Undo, ID: e.ID}))
	}
	return err
}

// undoWarnings leaves out a read-only file that the approval was already told to write.
func (s *Service) undoWarnings(e stored.Edit) []stored.Blocker {
	return slices.DeleteFunc(snapshot.Warnings(s.ws.Folder, stored.Reversed(e.Revision.Files), "bring the edit back"), func(now stored.Blocker) bool {
		return now.Kind == stored.ReadOnly && slices.ContainsFunc(e.Submission.Overridden, func(then stored.Blocker) bool { return then.Kind == now.Kind && then.Path == now.Path })
	})
}
