package workspace

import (
	"fmt"
	"io/fs"

	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
	"docket/store/fault"
)

const (
	// IntentKey is the one key of the table of intents.
	IntentKey = "approval"
	// ApprovalCounter counts the intents ever recorded, so that a reader of files
	// can tell that an approval ran while it read.
	ApprovalCounter = "approval"
)

// Apply replaces the files of a recorded intent, and ends it one way or the other.
func (ws *Workspace) Apply(session *store.Session, in stored.Intent) error {
	fault.Point("intent-recorded")
	if err := ws.Folder.Apply(in.Plan, ws.Store); err != nil {
		if undoErr := ws.rollBack(session, in, err.Error()); undoErr != nil {
			return undoErr
		}
		return fmt.Errorf("nothing was written: %w", err)
	}
	fault.Point("files-replaced")
	if err := ws.finish(session, in); err != nil {
		return err
	}
	fault.Point("approval-committed")
	return nil
}

// recoverApproval ends an approval that a crash cut short. It is finished only if every
// file had been replaced: nothing new is written on evidence that may have moved.
func (ws *Workspace) recoverApproval(session *store.Session) error {
	var in stored.Intent
	var found bool
	err := session.View(func(tx *store.Tx) error {
		in, found = stored.Intents.Get(tx, IntentKey)
		return nil
	})
	if err != nil || !found {
		return err
	}
	reviewer := &Workspace{shared: ws.shared, Actor: stored.Actor{Name: in.Submission.Reviewer, Task: in.Submission.Task, Reviewer: true}}
	if ws.Folder.Applied(in.Plan) {
		return reviewer.finish(session, in)
	}
	return reviewer.rollBack(session, in, "the approval was cut short")
}

func (ws *Workspace) finish(session *store.Session, in stored.Intent) error {
	err := session.Update(func(tx *store.Tx) error {
		e, err := stored.GetEdit(tx, in.Item, 0)
		if err != nil {
			return err
		}
		stored.Intents.Delete(tx, IntentKey)
		if in.Undo {
			ws.Reopen(tx, &e.Item, stored.Pending, stored.Event{Text: in.Submission.Override, Files: stored.Reversed(e.Revision.Files)})
			return nil
		}
		e.Submission, e.Modes = &in.Submission, map[string]fs.FileMode{}
		for _, w := range in.Plan.Writes {
			if w.After == "" {
				e.Modes[w.Path] = w.Mode
			}
		}
		ws.Decide(tx, &e.Item, stored.Approved, stored.Event{
			Text: in.Submission.Override, Files: e.Revision.Files, State: in.Submission.SubmittedState, Cites: ws.AttachComments(tx, &e.Item, in.Comments),
		})
		return nil
	})
	if err != nil {
		return stop.Errorf(stop.CodeInterrupted, "the files of %s are written, but that could not be recorded: %w. The next command will record it", in.Item, err)
	}
	return nil
}

func (ws *Workspace) rollBack(session *store.Session, in stored.Intent, why string) error {
	err := ws.Folder.Undo(in.Plan, ws.Store)
	if err == nil {
		err = session.Update(func(tx *store.Tx) error {
			stored.Intents.Delete(tx, IntentKey)
			ws.Record(tx, stored.Event{Kind: "roll-back", Item: in.Item, Rev: in.Submission.Rev, Text: why})
			return nil
		})
	}
	if err != nil {
		return stop.Errorf(stop.CodeInterrupted, "the approval of %s did not finish (%s), and could not be rolled back: %w. Once that is mended, the next command will roll it back", in.Item, why, err)
	}
	return nil
}
