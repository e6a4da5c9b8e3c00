package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"docket/core/folder"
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

// ErrSavedTwice is a file that was saved both before and after it was replaced.
var ErrSavedTwice = errors.New("a file was saved twice while it was being replaced")

// Apply replaces the files of a recorded intent, and ends it one way or the other.
func (ws *Workspace) Apply(session *store.Session, in stored.Intent) error {
	fault.Point("intent-recorded")
	if err := ws.Folder.Apply(in.Plan, ws.Store); err != nil {
		kept, undoErr := ws.rollBack(session, in, err.Error())
		if undoErr != nil {
			return undoErr
		} else if len(kept) > 0 {
			err = savedTwice(kept)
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
	_, err = reviewer.rollBack(session, in, "the approval was cut short")
	return err
}

func (ws *Workspace) finish(session *store.Session, in stored.Intent) error {
	kept, err := ws.Folder.Clear(in.Plan)
	if err != nil {
		return stop.Errorf(stop.CodeInterrupted, "the files of %s are written, but the old ones are still beside them: %w. Once that is mended, the next command will finish the work", in.Item, err)
	}
	err = session.Update(func(tx *store.Tx) error {
		e, err := stored.GetEdit(tx, in.Item, 0)
		if err != nil {
			return err
		}
		stored.Intents.Delete(tx, IntentKey)
		ws.recordKept(tx, in, kept)
		if in.Undo {
			ws.Reopen(tx, &e.Item, stored.Pending, stored.Event{Text: in.Submission.Override, Files: stored.Reversed(e.Revision.Files)})
			return nil
		}
		e.Submission = &in.Submission
		noteRemoved(&e, in.Plan)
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

// noteRemoved keeps what an undo needs to bring back the files that a plan removed.
func noteRemoved(e *stored.Edit, plan folder.Plan) {
	removed := map[string]folder.Write{}
	for _, w := range plan.Writes {
		removed[folder.Composed(w.Path)] = w // A plan spells paths as the disk does.
	}
	e.Modes, e.Metadata = map[string]fs.FileMode{}, map[string]*folder.Metadata{}
	for _, f := range e.Revision.Files {
		if w := removed[folder.Composed(f.Path)]; f.After == "" {
			e.Modes[f.Path], e.Metadata[f.Path] = w.Mode, w.Metadata
		}
	}
}

func savedTwice(kept []string) error {
	return fmt.Errorf("%w: one save is in the file, and the other in %s", ErrSavedTwice, strings.Join(kept, ", "))
}

func (ws *Workspace) recordKept(tx *store.Tx, in stored.Intent, kept []string) {
	if len(kept) > 0 {
		ws.Record(tx, stored.Event{Kind: "save-kept", Item: in.Item, Rev: in.Submission.Rev, Text: savedTwice(kept).Error()})
	}
}

// rollBack returns the paths of any saves that had to be kept under another name.
func (ws *Workspace) rollBack(session *store.Session, in stored.Intent, why string) ([]string, error) {
	kept, err := ws.Folder.Undo(in.Plan, ws.Store)
	if err == nil {
		err = session.Update(func(tx *store.Tx) error {
			stored.Intents.Delete(tx, IntentKey)
			ws.Record(tx, stored.Event{Kind: "roll-back", Item: in.Item, Rev: in.Submission.Rev, Text: why})
			ws.recordKept(tx, in, kept)
			return nil
		})
	}
	if err != nil {
		return nil, stop.Errorf(stop.CodeInterrupted, "the approval of %s did not finish (%s), and could not be rolled back: %w. Once that is mended, the next command will roll it back", in.Item, why, err)
	}
	return kept, nil
}
