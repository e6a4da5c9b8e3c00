package edit

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"docket/core/edit/check"
	"docket/core/edit/snapshot"
	"docket/core/folder"
	"docket/core/item"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/store"
)

// errMoved sends an approval round again, to be judged on what is there now.
var errMoved = errors.New("the workspace moved during the approval")

// Approve writes an edit's files, all or none, and records the submission.
func (s *Service) Approve(a item.Approval) error {
	const tries = 5
	err := errMoved
	for try := 0; try < tries && errors.Is(err, errMoved); try++ {
		err = s.tryApproval(a)
	}
	if errors.Is(err, errMoved) {
		return stop.Refuse("nothing was written: the files keep changing", item.ApproveAgain(a))
	}
	return err
}

func (s *Service) tryApproval(a item.Approval) error {
	var e stored.Edit
	var approvals int
	snap, err := snapshot.Take(s.ws, func(tx *store.Tx) (err error) {
		approvals = tx.Count(workspace.ApprovalCounter)
		e, err = s.approvable(tx, a)
		return err
	})
	if err != nil {
		return err
	}
	snap.HashAfresh()
	state, err := s.ws.Scan()
	if err != nil {
		return err
	}
	if err := s.checkAgain(&e, state); err != nil {
		return err
	}
	st, err := snap.Status(e)
	if err != nil {
		return err
	}
	if stopped := refusalOf(a, e, st); stopped != nil {
		// Another approval may have been half way through these files, or been of this very edit.
		err := s.ws.View(func(tx *store.Tx) error {
			if tx.Count(workspace.ApprovalCounter) != approvals {
				return errMoved
			}
			return nil
		})
		return cmp.Or(err, error(stopped))
	}
	return s.submit(a, e, st, state, snap.Hashes)
}

func (s *Service) approvable(tx *store.Tx, a item.Approval) (stored.Edit, error) {
	it, err := s.ws.Approvable(tx, a)
	if err != nil {
		return stored.Edit{}, err
	}
	return stored.LoadEdit(tx, it, 0)
}

// refusalOf returns the Stop, if any, that keeps an edit from being written.
func refusalOf(a item.Approval, e stored.Edit, st item.EditStatus) *stop.Stop {
	obstacles := slices.Concat(st.Blockers, st.Warnings)
	overridable := !slices.ContainsFunc(obstacles, func(b stored.Blocker) bool { return !b.Kind.Overridable() })
	moved := a.Saw != "" && a.Saw != st.Saw(e)
	if !moved && (len(obstacles) == 0 || overridable && a.Override != "") {
		return nil
	}
	stopped := stop.Refuse("nothing was written: "+item.BlockerSentence(obstacles), item.ShowOption(e.ID))
	switch {
	case moved && len(obstacles) == 0:
		stopped.Reason = "nothing was written: the edit's evidence or blockers have changed since you saw it"
	case moved:
		stopped.Reason = "nothing was written: things have changed since you saw it: " + item.BlockerSentence(obstacles)
	case a.Override != "":
		stopped.Reason += ". That cannot be overridden"
	}

	again := item.Approval{ID: e.ID, Rev: e.Rev, Saw: st.Saw(e)}
	var kinds []string
	for _, b := range obstacles {
		if b.Kind == stored.WaitsFor && !slices.Contains(kinds, string(b.Kind)) {
			stopped.Options = append(stopped.Options, stop.NewOption("review-first", "look at "+b.Edit+", which must be approved first", stop.Action{Do: stop.Show, ID: b.Edit}))
		}
		if !slices.Contains(kinds, string(b.Kind)) {
			kinds = append(kinds, string(b.Kind))
		}
	}
	if slices.Contains(kinds, string(stored.Conflict)) {
		stopped.Options = append(stopped.Options, stop.NewOption("rebase", "merge it with what has changed, as a new revision", stop.Action{Do: stop.Rebase, ID: e.ID, Rev: e.Rev}))
	}
	if OffersReapply(st.Blockers, e.Revision.Files) {
		stopped.Options = append(stopped.Options, reapplyOption(e.ID, e.Rev))
	}
	if len(st.Blockers) == 0 {
		stopped.Options = append(stopped.Options, item.ApproveAgain(item.Approval{ID: e.ID, Rev: e.Rev}))
	}
	if overridable && len(obstacles) > 0 {
		again.Override = "Approved despite " + strings.Join(kinds, ", ")
		override := item.ApproveAgain(again)
		override.Name, override.About = "override", "approve it anyway; your reason is recorded"
		stopped.Options = append(stopped.Options, override)
	}
	if len(st.Blockers) > 0 {
		stopped.Options = append(stopped.Options,
			stop.NewOption("send-back", "ask the agent for a new revision", stop.Action{Do: stop.SendBack, ID: e.ID, Note: "Please revise: " + strings.Join(kinds, ", ")}),
			stop.NewOption("reject", "turn the edit down", stop.Action{Do: stop.Reject, ID: e.ID}))
	}
	return stopped
}

// checkAgain runs a revision's checks again if the workspace has moved since they ran,
// and keeps the results, so that the reviewer is shown what an approval met.
func (s *Service) checkAgain(e *stored.Edit, state *tree.State) error {
	if state.ID() == cmp.Or(e.Revision.CheckedState, e.Revision.BaseState) {
		return nil
	}
	diffs, err := s.files.CompareAll(e.Revision.Files)
	if err != nil {
		return err
	}
	checks, err := check.Run(s.ws, state, e.Revision.Files, diffs)
	if err != nil || slices.Equal(checks, e.Revision.Checks) {
		return err
	}
	e.Revision.Checks, e.Revision.CheckedState = checks, state.ID()
	return s.ws.Update(func(tx *store.Tx) error {
		if _, err := s.approvable(tx, item.Approval{ID: e.ID, Rev: e.Rev}); err != nil {
			return err
		}
		stored.Revisions.Put(tx, stored.RevisionKey(e.ID, e.Rev), e.Revision)
		s.ws.Record(tx, stored.Event{Kind: "check", Item: e.ID, Rev: e.Rev, State: state.ID()})
		return nil
	})
}

// submit writes the files, if the edit and every file that was hashed are still as they were.
func (s *Service) submit(a item.Approval, e stored.Edit, st item.EditStatus, state *tree.State, hashed map[string]stored.Hash) error {
	writes := stored.WritesOf(e.Revision.Files)
	for _, w := range writes {
		// The bytes that are replaced are kept, and proved whole, before any is lost.
		if w.Before != "" && s.ws.Store.CopyBlob(io.Discard, w.Before) != nil {
			if kept, err := s.ws.StoreFile(w.Path); err != nil || kept != w.Before {
				return cmp.Or(err, errMoved)
			}
		}
	}
	submitted, err := s.ws.StateAfter(state, e.Revision.Files)
	if err != nil {
		return err
	}
	in := stored.Intent{Item: e.ID, Comments: a.Comments, Submission: stored.Submission{
		Task: e.Task, Rev: e.Rev, At: s.ws.Now(), Reviewer: s.ws.Actor.Name, Checks: e.Revision.Checks,
		EvidenceState: e.Revision.BaseState, StagedState: e.Revision.StagedState, SubmittedState: submitted.ID(),
		Overridden: reply.OrEmpty(slices.Concat(st.Blockers, st.Warnings)), Evidence: item.CitedAs(st.Evidence),
	}}
	if len(in.Submission.Overridden) > 0 {
		in.Submission.Override = a.Override
	}

	err = s.ws.Exclusive(func(session *store.Session) error {
		err := session.Update(func(tx *store.Tx) (err error) {
			if _, err := s.approvable(tx, item.Approval{ID: e.ID, Rev: e.Rev}); err != nil {
				return err
			}
			for path, hash := range hashed {
				if now, _ := s.ws.Folder.QuickHash(path); now != hash {
					return errMoved
				}
			}
			if in.Plan, err = s.ws.Folder.Plan(writes); err != nil {
				return err
			}
			submitted.Save(tx)
			tx.Next(workspace.ApprovalCounter)
			stored.Intents.Put(tx, workspace.IntentKey, in)
			return nil
		})
		if err != nil {
			return err
		}
		return s.ws.Apply(session, in)
	})
	if _, moved := errors.AsType[*folder.MovedError](err); moved && stop.CodeOf(err) != stop.CodeInterrupted {
		return errMoved
	}
	if needsPerson(err) && stop.CodeOf(err) != stop.CodeInterrupted {
		return stop.Refuse(err.Error(), item.ApproveAgain(a))
	}
	return err
}

// needsPerson reports whether writing failed for a cause that a person must see to before another try.
func needsPerson(err error) bool {
	return errors.Is(err, folder.ErrHeldOpen) || errors.Is(err, workspace.ErrSavedTwice)
}
