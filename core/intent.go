package core

import (
	"fmt"
	"io/fs"

	"docket/core/folder"
	"docket/core/stop"
	"docket/store"
	"docket/store/fault"
)

// An intent is an approval that has begun to write. Its writer holds the store's
// lock until it ends, so whoever else finds one knows that its writer died.
type intent struct {
	Item string `json:"item"`
	// Undo is set when the plan takes an approval back.
	Undo       bool        `json:"undo,omitempty"`
	Plan       folder.Plan `json:"plan"`
	Submission Submission  `json:"submission"`
	Comments   []Comment   `json:"comments,omitempty"`
}

var intents = store.Table[intent]{Name: "intent", Unlogged: true}

const (
	intentKey = "approval"
	// approvalCounter counts the intents ever recorded, so that a reader of files
	// can tell that an approval ran while it read.
	approvalCounter = "approval"
)

// carryOut replaces the files of a recorded intent, and ends it one way or the other.
func (d *Desk) carryOut(s *store.Session, in intent) error {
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
	var in intent
	var found bool
	err := s.View(func(tx *store.Tx) error {
		in, found = intents.Get(tx, intentKey)
		return nil
	})
	if err != nil || !found {
		return err
	}
	reviewer := &Desk{workspace: d.workspace, actor: Actor{Name: in.Submission.Reviewer, Task: in.Submission.Task, Reviewer: true}}
	if d.folder.Applied(in.Plan) {
		return reviewer.finish(s, in)
	}
	return reviewer.rollBack(s, in, "the approval was cut short")
}

func (d *Desk) finish(s *store.Session, in intent) error {
	err := s.Update(func(tx *store.Tx) error {
		e, err := getEdit(tx, in.Item, 0)
		if err != nil {
			return err
		}
		intents.Delete(tx, intentKey)
		if in.Undo {
			d.reopen(tx, &e.itemRecord, Pending, Event{Text: in.Submission.Override, Files: reversed(e.revision.Files)})
			return nil
		}
		e.Submission, e.Modes = &in.Submission, map[string]fs.FileMode{}
		for _, w := range in.Plan.Writes {
			if w.After == "" {
				e.Modes[w.Path] = w.Mode
			}
		}
		d.decide(tx, &e.itemRecord, Approved, Event{
			Text: in.Submission.Override, Files: e.revision.Files, State: in.Submission.SubmittedState, Cites: d.attach(tx, &e.itemRecord, in.Comments),
		})
		return nil
	})
	if err != nil {
		return stop.Errorf(stop.CodeInterrupted, "the files of %s are written, but that could not be recorded: %w. The next command will record it", in.Item, err)
	}
	return nil
}

func (d *Desk) rollBack(s *store.Session, in intent, why string) error {
	err := d.folder.Undo(in.Plan, d.store)
	if err == nil {
		err = s.Update(func(tx *store.Tx) error {
			intents.Delete(tx, intentKey)
			d.record(tx, Event{Kind: "roll-back", Item: in.Item, Rev: in.Submission.Rev, Text: why})
			return nil
		})
	}
	if err != nil {
		return stop.Errorf(stop.CodeInterrupted, "the approval of %s did not finish (%s), and could not be rolled back: %w. Once that is mended, the next command will roll it back", in.Item, why, err)
	}
	return nil
}
