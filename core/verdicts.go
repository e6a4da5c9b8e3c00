package core

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// decidable returns an item if the actor may give it a verdict now. rev is the
// revision that the reviewer saw, or 0 for any.
func (d *Desk) decidable(tx *store.Tx, id string, rev int, verdict stored.Status) (stored.Item, error) {
	item, err := stored.GetItem(tx, id)
	switch {
	case err != nil:
		return item, err
	case !d.actor.Reviewer:
		return item, stop.Refuse(fmt.Sprintf("only a person at a terminal gives verdicts, and this caller is the agent %q", d.actor.Name),
			stop.NewOption("wait", "wait for the reviewer's verdict", "wait", item.ID))
	case rev < 0 || rev > item.Rev:
		return item, stop.Errorf(stop.CodeNotFound, "%s has no revision %d; its latest is %d", item.ID, rev, item.Rev)
	case !item.Status.Waiting() && (item.Status != stored.SentBack || verdict != stored.Rejected):
		return item, alreadyDecided(item)
	case rev != 0 && rev != item.Rev:
		return item, revisedSince(item, fmt.Sprintf("you saw revision %d of %s, and %s has since made revision %d", rev, item.ID, item.Agent, item.Rev), verdict)
	}
	return item, nil
}

// alreadyDecided tells a second verdict who gave the first.
func alreadyDecided(item stored.Item) *stop.Stop {
	const layout = "15:04 MST on 2 Jan 2006"
	v := item.LastVerdict(item.Rev)
	if v == nil || v.Status != item.Status && v.Status != stored.Approved {
		return stop.Refuse(fmt.Sprintf("%s, at %s", item.Status.EndedSentence(item.ID, item.Agent), item.Updated.Format(layout)), showOption(item.ID))
	}
	return stop.Refuse(fmt.Sprintf("%s was already %s by %s, at %s", item.ID, v.Status.Words(), v.By, v.At.Format(layout)), showOption(item.ID))
}

func revisedSince(item stored.Item, reason string, verdict stored.Status) *stop.Stop {
	stopped := stop.Refuse(reason, showOption(item.ID))
	if item.Kind == stored.KindEdit {
		stopped.Options = append(stopped.Options, stop.NewOption("diff", "see the changes of the latest revision", "diff", item.ID, "--rev", strconv.Itoa(item.Rev)))
	}
	if verdict == stored.Approved {
		stopped.Reason = "nothing was written: " + reason
		approve := approveAgain(Approval{ID: item.ID, Rev: item.Rev})
		approve.About = "approve the latest revision, once you have seen it"
		stopped.Options = append(stopped.Options, approve)
	}
	return stopped
}

func notYours(item stored.Item, verb string) *stop.Stop {
	return stop.Refuse(fmt.Sprintf("%s is %s's, and only its author can %s it", item.ID, item.Agent, verb), showOption(item.ID))
}

func showOption(id string) stop.Option {
	return stop.NewOption("show", "see how it stands now", "show", id)
}

// decide gives an item its verdict, with the event's text as the note. The event's
// cites are those of the comments just attached.
func (d *Desk) decide(tx *store.Tx, item *stored.Item, status stored.Status, event stored.Event) {
	item.Status = status
	item.Verdicts = append(item.Verdicts, stored.Verdict{Status: status, Rev: item.Rev, By: d.actor.Name, At: d.Now(), Note: event.Text})
	d.putItem(tx, item)
	if d.actor.Reviewer {
		stored.Unsent.Delete(tx, d.unsentKey(item.ID))
		d.tellVerdict(tx, *item, len(event.Cites))
	}
	event.Kind, event.Item, event.Rev = status.Verb(), item.ID, item.Rev
	d.record(tx, event)
}

// Reject turns items down, all of them or none. rev is the revision that the
// reviewer saw, or 0 for any.
func (d *Desk) Reject(ids []string, rev int, feedback stored.Feedback) ([]*Item, error) {
	return d.giveVerdict(ids, rev, stored.Rejected, feedback)
}

// SendBack asks an item's agent for another revision.
func (d *Desk) SendBack(id string, rev int, feedback stored.Feedback) (*Item, error) {
	if strings.TrimSpace(feedback.Note) == "" && len(feedback.Comments) == 0 {
		return nil, stop.Errorf(stop.CodeUsage, "say what should change: give a note with -m, or a comment")
	}
	decided, err := d.giveVerdict([]string{id}, rev, stored.SentBack, feedback)
	if err != nil {
		return nil, err
	}
	return decided[0], nil
}

func (d *Desk) giveVerdict(ids []string, rev int, status stored.Status, feedback stored.Feedback) ([]*Item, error) {
	if _, err := d.config(); err != nil {
		return nil, err
	}
	if err := feedback.Check(); err != nil {
		return nil, err
	}
	comments, err := d.quoted(feedback.Comments)
	if err != nil {
		return nil, err
	}
	stood := d.evidenceNow(ids)
	var done []string
	var last string
	err = d.update(func(tx *store.Tx) error {
		for _, last = range ids {
			if slices.Contains(done, strings.ToLower(last)) {
				continue
			}
			item, err := d.decidable(tx, last, rev, status)
			if err != nil {
				return err
			}
			d.decide(tx, &item, status, stored.Event{Text: feedback.Note, Cites: d.attach(tx, &item, comments)})
			if evidence := stood[stored.RevisionKey(item.ID, item.Rev)]; len(evidence) > 0 {
				item.Verdicts[len(item.Verdicts)-1].Evidence = evidence
				d.putItem(tx, &item)
			}
			done = append(done, item.ID)
		}
		return nil
	})
	if err != nil {
		return nil, d.withItem(err, last)
	}
	decided := make([]*Item, len(done))
	for i, id := range done {
		if decided[i], err = d.showDecided(id); err != nil {
			return nil, err
		}
	}
	return decided, nil
}

// evidenceNow says, by revision, how the citations of some edits stand. It is for the
// history alone, so what cannot be worked out is left out, and stops no verdict.
func (d *Desk) evidenceNow(ids []string) map[string][]stored.CitedAs {
	var edits []stored.Edit
	s, err := d.survey(func(tx *store.Tx) error {
		for _, id := range ids {
			if e, err := stored.GetEdit(tx, id, 0); err == nil {
				edits = append(edits, e)
			}
		}
		return nil
	})
	stood := map[string][]stored.CitedAs{}
	for i := 0; i < len(edits) && err == nil; i++ {
		if evidence, err := s.evidence(edits[i]); err == nil {
			stood[stored.RevisionKey(edits[i].ID, edits[i].Rev)] = citedAs(evidence)
		}
	}
	return stood
}

// showDecided shows an item whose verdict has just been stored.
func (d *Desk) showDecided(id string) (*Item, error) {
	item, err := d.Show(id, 0)
	if err != nil {
		return nil, stop.Errorf(stop.CodeInterrupted, "the verdict on %s is stored, but the item cannot be shown: %w", id, err)
	}
	return item, nil
}

// Withdraw gives up one of the actor's own edits or calls.
func (d *Desk) Withdraw(id string) (*Item, error) {
	if _, err := d.config(); err != nil {
		return nil, err
	}
	err := d.update(func(tx *store.Tx) error {
		item, err := stored.GetItem(tx, id)
		switch {
		case err != nil:
			return err
		case item.Agent != d.actor.Name:
			return notYours(item, "withdraw")
		case item.Kind == stored.KindDraft && item.Status.Open():
			return stop.Refuse(item.ID+" is a draft, which is dropped, not withdrawn", stop.NewOption("drop", "stay silent", "draft", "drop", item.ID))
		case item.Status == stored.Withdrawn:
			return nil // A retry.
		case !item.Status.Open():
			return alreadyDecided(item)
		}
		d.decide(tx, &item, stored.Withdrawn, stored.Event{})
		return nil
	})
	if err != nil {
		return nil, d.withItem(err, id)
	}
	return d.showDecided(id)
}

// AmendCall gives a waiting call other arguments, and returns its new revision. It approves
// nothing. rev is the revision that the reviewer saw, or 0 for any.
func (d *Desk) AmendCall(id string, rev int, args []byte) (*Item, error) {
	if err := d.amendCall(id, rev, args); err != nil {
		return nil, d.withItem(err, id)
	}
	return d.showDecided(id)
}
