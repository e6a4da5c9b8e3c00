package core

import (
	"fmt"
	"io/fs"

	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
	"docket/store/fault"
)

const (
	intentKey = "approval"
	// approvalCounter counts the intents ever recorded, so that a reader of files
	// can tell that an approval ran while it read.
	approvalCounter = "approval"
)

// carryOut replaces the files of a recorded intent, and ends it one way or the other.
func (d *Desk) carryOut(s *store.Session, in stored.Intent) error {
	fault.Point("intent-recorded")
	if err := d.folder.Apply(in.Plan, d.store); err != nil {
		if undoErr := d.rollBack(s, in, err.Error()); undoErr != nil {
			return undoErr
		}
		return fmt.Errorf("nothing was written: %w", err)
	}
	fault.Point("files-replaced")
	if err := d.finish(s, in); err != nil {
		return err
	}
	fault.Point("approval-committed")
	return nil
}

// settle ends an approval that a crash cut short. It is finished only if every
// file had been replaced: nothing new is written on evidence that may have moved.
func (d *Desk) settle(s *store.Session) error {
	var in stored.Intent
	var found bool
	err := s.View(func(tx *store.Tx) error {
		in, found = stored.Intents.Get(tx, intentKey)
		return nil
	})
	if err != nil || !found {
		return err
	}
	reviewer := &Desk{workspace: d.workspace, actor: stored.Actor{Name: in.Submission.Reviewer, Task: in.Submission.Task, Reviewer: true}}
	if d.folder.Applied(in.Plan) {
		return reviewer.finish(s, in)
	}
	return reviewer.rollBack(s, in, "the approval was cut short")
}

func (d *Desk) finish(s *store.Session, in stored.Intent) error {
	err := s.Update(func(tx *store.Tx) error {
		e, err := stored.GetEdit(tx, in.Item, 0)
		if err != nil {
			return err
		}
		stored.Intents.Delete(tx, intentKey)
		if in.Undo {
			d.reopen(tx, &e.Item, stored.Pending, stored.Event{Text: in.Submission.Override, Files: stored.Reversed(e.Revision.Files)})
			return nil
		}
		e.Submission, e.Modes = &in.Submission, map[string]fs.FileMode{}
		for _, w := range in.Plan.Writes {
			if w.After == "" {
				e.Modes[w.Path] = w.Mode
			}
		}
		d.decide(tx, &e.Item, stored.Approved, stored.Event{
			Text: in.Submission.Override, Files: e.Revision.Files, State: in.Submission.SubmittedState, Cites: d.attach(tx, &e.Item, in.Comments),
		})
		return nil
	})
	if err != nil {
		return stop.Errorf(stop.CodeInterrupted, "the files of %s are written, but that could not be recorded: %w. The next command will record it", in.Item, err)
	}
	return nil
}

func (d *Desk) rollBack(s *store.Session, in stored.Intent, why string) error {
	err := d.folder.Undo(in.Plan, d.store)
	if err == nil {
		err = s.Update(func(tx *store.Tx) error {
			stored.Intents.Delete(tx, intentKey)
			d.record(tx, stored.Event{Kind: "roll-back", Item: in.Item, Rev: in.Submission.Rev, Text: why})
			return nil
		})
	}
	if err != nil {
		return stop.Errorf(stop.CodeInterrupted, "the approval of %s did not finish (%s), and could not be rolled back: %w. Once that is mended, the next command will roll it back", in.Item, why, err)
	}
	return nil
}
