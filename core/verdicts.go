package core

import (
	"cmp"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// Reject turns items down, all of them or none. rev is the revision that the
// reviewer saw, or 0 for any.
func (d *Desk) Reject(ids []string, rev int, feedback stored.Feedback) ([]*item.Item, error) {
	return d.giveVerdict(ids, rev, stored.Rejected, feedback)
}

// SendBack asks an item's agent for another revision.
func (d *Desk) SendBack(id string, rev int, feedback stored.Feedback) (*item.Item, error) {
	if strings.TrimSpace(feedback.Note) == "" && len(feedback.Comments) == 0 {
		return nil, stop.Errorf(stop.CodeUsage, "say what should change: give a note with -m, or a comment")
	}
	decided, err := d.giveVerdict([]string{id}, rev, stored.SentBack, feedback)
	if err != nil {
		return nil, err
	}
	return decided[0], nil
}

func (d *Desk) giveVerdict(ids []string, rev int, status stored.Status, feedback stored.Feedback) ([]*item.Item, error) {
	if _, err := d.ws.Config(); err != nil {
		return nil, err
	}
	if err := feedback.Check(); err != nil {
		return nil, err
	}
	comments, err := d.Edits.QuoteComments(feedback.Comments)
	if err != nil {
		return nil, err
	}
	stood := d.Edits.EvidenceNow(ids)
	var done []string
	var last string
	err = d.ws.Update(func(tx *store.Tx) error {
		for _, last = range ids {
			if slices.Contains(done, strings.ToLower(last)) {
				continue
			}
			it, err := d.ws.Decidable(tx, last, rev, status)
			if err != nil {
				return err
			}
			d.ws.Decide(tx, &it, status, stored.Event{Text: feedback.Note, Cites: d.ws.AttachComments(tx, &it, comments)})
			if evidence := stood[stored.RevisionKey(it.ID, it.Rev)]; len(evidence) > 0 {
				it.Verdicts[len(it.Verdicts)-1].Evidence = evidence
				d.ws.PutItem(tx, &it)
			}
			done = append(done, it.ID)
		}
		return nil
	})
	if err != nil {
		return nil, d.withItem(err, last)
	}
	decided := make([]*item.Item, len(done))
	for i, id := range done {
		if decided[i], err = d.showDecided(id); err != nil {
			return nil, err
		}
	}
	return decided, nil
}

// Withdraw gives up one of the actor's own edits or calls.
func (d *Desk) Withdraw(id string) (*item.Item, error) {
	if _, err := d.ws.Config(); err != nil {
		return nil, err
	}
	err := d.ws.Update(func(tx *store.Tx) error {
		it, err := stored.GetItem(tx, id)
		switch {
		case err != nil:
			return err
		case it.Combines != nil:
			return item.NotAnAgents(it)
		case it.Agent != d.ws.Actor.Name:
			return item.NotYours(it, "withdraw")
		case it.Kind == stored.KindDraft && it.Status.Open():
			return stop.Refuse(it.ID+" is a draft, which is dropped, not withdrawn", stop.NewOption("drop", "stay silent", stop.Action{Do: stop.DropDraft, ID: it.ID}))
		case it.Status == stored.Withdrawn:
			return nil // A retry.
		case !it.Status.Open():
			return item.AlreadyDecided(it)
		}
		d.ws.Decide(tx, &it, stored.Withdrawn, stored.Event{})
		return nil
	})
	if err != nil {
		return nil, d.withItem(err, id)
	}
	return d.showDecided(id)
}

// AmendCall gives a waiting call other arguments, and returns its new revision. It approves
// nothing. rev is the revision that the reviewer saw, or 0 for any.
func (d *Desk) AmendCall(id string, rev int, args []byte) (*item.Item, error) {
	if err := d.Gate.Amend(id, rev, args); err != nil {
		return nil, d.withItem(err, id)
	}
	return d.showDecided(id)
}

// Approve lets an item go ahead, if it stands as the reviewer saw it.
func (d *Desk) Approve(a item.Approval) (*item.Item, error) {
	err := cmp.Or(stop.CheckText("the reason", a.Override), stored.Feedback{Comments: a.Comments}.Check())
	if err == nil {
		a.Comments, err = d.Edits.QuoteComments(a.Comments)
	}
	if err != nil {
		return nil, err
	}
	a.Override = strings.TrimSpace(a.Override)
	var it stored.Item
	if err := d.ws.View(func(tx *store.Tx) (err error) {
		it, err = stored.GetItem(tx, a.ID)
		return err
	}); err != nil {
		return nil, err
	}
	switch it.Kind {
	case stored.KindDraft:
		err = d.Rooms.ApproveDraft(a)
	case stored.KindCall:
		err = d.Gate.Approve(a)
	default:
		err = d.Edits.Approve(a)
	}
	if err != nil {
		return nil, d.withItem(err, a.ID)
	}
	return d.showDecided(a.ID)
}

// Undo takes back an item's latest verdict, and puts it in the queue again. For an
// approved edit it puts the old files back, if they are still as the approval left
// them. It adds to the history, and erases nothing. override is the reason for
// passing over a file that is open in Office. A combined edit that waits is taken apart.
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
		case it.Combines != nil && it.Status == stored.Pending:
			d.ws.Separate(tx, &it, "it was taken apart")
		case it.Kind == stored.KindEdit:
			d.ws.Reopen(tx, &it, stored.Pending, stored.Event{})
		case it.Kind == stored.KindDraft:
			d.Rooms.ReopenDraft(tx, it, settings.Rooms)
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
