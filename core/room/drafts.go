package room

import (
	"cmp"
	"fmt"

	"docket/core/config"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/withhold"
	"docket/store"
)

// A draft is an item with its latest text.
type draft struct {
	stored.Item
	stored.Draft
	text string
}

func getDraft(tx *store.Tx, id string) (draft, error) {
	it, err := stored.GetItem(tx, id)
	if err == nil && it.Kind != stored.KindDraft {
		err = stop.Errorf(stop.CodeInvalid, "%s is not a draft: a draft's id is like d1", it.ID)
	}
	dr := draft{Item: it}
	dr.Draft, _ = stored.Drafts.Get(tx, it.ID)
	dr.text, _ = stored.DraftTexts.Get(tx, stored.RevisionKey(it.ID, it.Rev))
	return dr, err
}

func (s *Service) putDraft(tx *store.Tx, dr *draft) {
	s.ws.PutItem(tx, &dr.Item)
	stored.Drafts.Put(tx, dr.ID, dr.Draft)
}

// reword gives a draft its next revision.
func (dr *draft) reword(tx *store.Tx, text string) {
	dr.Rev, dr.text, dr.Summary, dr.Written, dr.Missed = dr.Rev+1, text, phrase.Preview(text), dr.Seen, 0
	stored.DraftTexts.Put(tx, stored.RevisionKey(dr.ID, dr.Rev), text)
}

// over refuses an act on a draft that has ended.
func (dr draft) over() *stop.Stop {
	stopped := item.AlreadyDecided(dr.Item)
	stopped.Options = []stop.Option{stop.NewOption("show", "see its text, which is kept", stop.Action{Do: stop.Show, ID: dr.ID}), stop.NewOption("read", "read the room as it is now", stop.Action{Do: stop.ReadRoom, Room: dr.Room})}
	return stopped
}

// ShowDraft returns a draft at a revision; 0 is the latest. full is false for a list.
func ShowDraft(tx *store.Tx, id string, rev int, full bool) (*item.Item, error) {
	dr, err := getDraft(tx, id)
	if err != nil {
		return nil, err
	}
	it, room := item.FromRecord(dr.Item), getRoom(tx, dr.Room)
	if rev != 0 {
		var ok bool
		if dr.text, ok = stored.DraftTexts.Get(tx, stored.RevisionKey(dr.ID, rev)); !ok {
			return nil, stop.Errorf(stop.CodeNotFound, "%s has no revision %d; its latest is %d", dr.ID, rev, dr.Rev)
		}
		it.Rev = rev
	}
	it.Summary = phrase.Preview(dr.text)
	it.Draft = &item.Draft{
		Room: dr.Room, Text: dr.text, Thread: dr.Thread, Written: dr.Written, Seen: dr.Seen, Version: room.Version,
		Holds: dr.Holds, Review: dr.Review, Seq: dr.Seq, Posted: dr.Status == stored.Sent && it.Rev == dr.Rev,
	}
	const listed = 2000
	if !full && len(dr.text) > listed {
		it.Text, it.Truncated = withhold.Cut(dr.text, listed), true
	}
	if full && dr.Status.Open() {
		it.Arrivals = new(arrivalsSince(tx, room, stored.Actor{Name: dr.Agent}, dr.Written))
	}
	return it, nil
}

// onDraft runs an act of a draft's author on a draft that is still open. An act
// that finds the draft already at its end, as a retry does, succeeds.
func (s *Service) onDraft(id, verb string, reached func(draft) bool, act func(*attempt, *draft, stored.Room) error) (Delivery, error) {
	return s.attempt(func(a *attempt) error {
		dr, err := getDraft(a.tx, id)
		room := getRoom(a.tx, dr.Room)
		switch {
		case err != nil:
			return err
		case dr.Agent != s.ws.Actor.Name || s.ws.Actor.Reviewer:
			return item.NotYours(dr.Item, verb)
		case reached(dr):
			a.done = Delivery{Outcome: dr.Status, Room: dr.Room, Version: cmp.Or(dr.Seq, room.Version), Draft: dr.ID, Repeated: true}
			return nil
		case !dr.Status.Open():
			return dr.over()
		}
		return act(a, &dr, room)
	})
}

func wasSent(dr draft) bool { return dr.Status == stored.Sent }

// ReviseDraft replaces a draft's text, and checks it like any send.
func (s *Service) ReviseDraft(id, text string) (Delivery, error) {
	if err := checkMessage(text); err != nil {
		return Delivery{}, fmt.Errorf("%w. The draft keeps the text it had", err)
	}
	return s.onDraft(id, "revise", func(dr draft) bool { return wasSent(dr) && dr.text == text }, func(a *attempt, dr *draft, room stored.Room) error {
		if dr.text == text && dr.Status == stored.SentBack {
			return a.mustChange(*dr)
		}
		a.catchUp(dr)
		if dr.text != text {
			dr.reword(a.tx, text)
		}
		a.offer(dr, room)
		return nil
	})
}

// catchUp credits a draft with what its author has read since it was held.
func (a *attempt) catchUp(dr *draft) {
	dr.Seen = max(dr.Seen, getMember(a.tx, dr.Room, a.ws.Actor).Marker)
}

func (a *attempt) mustChange(dr draft) *stop.Stop {
	v := dr.LastVerdict(dr.Rev)
	return stop.Refuse(fmt.Sprintf("%s was sent back by %s, so it cannot go as it is: %s", dr.ID, v.By, v.Note), dr.options(a.rules)...)
}

// SendDraft sends a draft as it is, unless the room has moved again.
func (s *Service) SendDraft(id string) (Delivery, error) {
	return s.onDraft(id, "send", wasSent, func(a *attempt, dr *draft, room stored.Room) error {
		if dr.Status == stored.SentBack {
			return a.mustChange(*dr)
		}
		a.catchUp(dr)
		a.offer(dr, room)
		return nil
	})
}

// ForceDraft skips the version check, and never a person's review.
func (s *Service) ForceDraft(id string) (Delivery, error) {
	return s.onDraft(id, "force", wasSent, func(a *attempt, dr *draft, room stored.Room) error {
		switch dr.Review = a.rules.Reviewed(dr.Room); {
		case dr.Status == stored.SentBack:
			return a.mustChange(*dr)
		case dr.Review:
			return stop.Refuse(fmt.Sprintf("%s cannot be forced: a person reviews every agent message in #%s", dr.ID, dr.Room), dr.options(a.rules)...)
		case dr.Holds < a.rules.ForceAfter:
			return stop.Refuse(fmt.Sprintf("%s has had %s, and force is offered after %d", dr.ID, phrase.Plural(dr.Holds, "hold"), a.rules.ForceAfter), dr.options(a.rules)...)
		}
		a.deliver(dr, room, true)
		return nil
	})
}

// DropDraft ends a draft in silence.
func (s *Service) DropDraft(id string) (Delivery, error) {
	silent := func(dr draft) bool { return dr.Status == stored.Dropped || dr.Status == stored.Expired }
	return s.onDraft(id, "drop", silent, func(a *attempt, dr *draft, room stored.Room) error {
		dr.Status = stored.Dropped
		s.putDraft(a.tx, dr)
		s.ws.Record(a.tx, stored.Event{Kind: "drop", Item: dr.ID, Rev: dr.Rev, Room: dr.Room})
		a.done = Delivery{Outcome: stored.Dropped, Room: dr.Room, Version: room.Version, Draft: dr.ID}
		return nil
	})
}

// ApproveDraft posts a draft, if its room is as the reviewer saw it.
func (s *Service) ApproveDraft(a item.Approval) error {
	return s.ws.Update(func(tx *store.Tx) error {
		if _, err := s.ws.Approvable(tx, a); err != nil {
			return err
		}
		dr, err := getDraft(tx, a.ID)
		if err != nil {
			return err
		}
		// A reviewer who names a version saw just that. The draft's marker stands for
		// what its author knew, which takes in its own messages.
		room, seen, knows := getRoom(tx, dr.Room), dr.Seen, stored.Actor{Name: dr.Agent}
		if a.Seen != nil {
			seen, knows = *a.Seen, stored.Actor{}
		}
		if err := room.CheckVersion(seen); err != nil {
			return err
		}
		if count := missed(tx, room, knows, seen); count > 0 {
			return stop.Refuse(fmt.Sprintf("nothing was posted: %s arrived in #%s after version %d", phrase.Plural(count, "message"), room.Name, seen),
				stop.NewOption("read", "read what arrived", stop.Action{Do: stop.ReadRoom, Room: room.Name, Since: new(seen)}),
				stop.NewOption("approve", "post it, now that you have seen that", stop.Action{Do: stop.Approve, ID: dr.ID, Rev: dr.Rev, Seen: new(room.Version)}),
				stop.NewOption("reject", "drop the draft", stop.Action{Do: stop.Reject, ID: dr.ID}))
		}
		dr.Seq = s.Post(tx, &room, stored.Message{From: dr.Agent, Text: dr.text, Thread: dr.Thread, ApprovedBy: s.ws.Actor.Name}, false)
		s.ws.Decide(tx, &dr.Item, stored.Approved, stored.Event{Room: room.Name, Message: dr.Seq})
		dr.Status = stored.Sent
		s.putDraft(tx, &dr)
		return nil
	})
}

// DraftOptions are the steps after a verdict on a draft, or its end.
func (s *Service) DraftOptions(it *item.Item) []stop.Option {
	dr := draft{Item: stored.Item{ID: it.ID, Status: it.Status}, Draft: stored.Draft{Holds: it.Holds, Review: it.Review}, text: it.Text}
	if settings, err := s.ws.Config(); err == nil && it.Status.Open() {
		return dr.options(settings.Rooms)
	}
	return []stop.Option{stop.NewOption("read", "read the room as it is now", stop.Action{Do: stop.ReadRoom, Room: it.Room})}
}

// ReopenDraft holds a draft again, after its verdict was undone.
func (s *Service) ReopenDraft(tx *store.Tx, it stored.Item, rules config.Rooms) {
	if dr, _ := stored.Drafts.Get(tx, it.ID); !dr.Review {
		it.Expires = s.ws.Now().Add(rules.DraftTTL.Duration)
	}
	s.ws.Reopen(tx, &it, stored.Held, stored.Event{})
}
