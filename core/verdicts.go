package core

import (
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

// showDecided shows an item whose verdict has just been stored.
func (d *Desk) showDecided(id string) (*item.Item, error) {
	it, err := d.Show(id, 0)
	if err != nil {
		return nil, stop.Errorf(stop.CodeInterrupted, "the verdict on %s is stored, but the item cannot be shown: %w", id, err)
	}
	return it, nil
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
