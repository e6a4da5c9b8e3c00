package room_test

import (
	"slices"
	"testing"
	"time"

	"docket/core"
	"docket/core/coretest"
	"docket/core/item"
	"docket/core/room"
	"docket/core/stop"
	"docket/core/stored"
)

func say(t *testing.T, desk *core.Desk, text string) room.Delivery {
	t.Helper()
	if _, err := desk.Rooms.Read(t.Context(), room.Query{Room: "talk"}); err != nil {
		t.Fatal(err)
	}
	done, err := desk.Rooms.Send(room.Send{Room: "talk", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return done
}

func held(t *testing.T, desk *core.Desk, text string) *room.Hold {
	t.Helper()
	_, err := desk.Rooms.Send(room.Send{Room: "talk", Text: text})
	hold, _ := coretest.Stopped(t, err).Answer.(*room.Hold)
	return hold
}

func texts(t *testing.T, w *coretest.Workspace) (all []string) {
	t.Helper()
	page, err := w.Reviewer.Rooms.Peek(room.Query{Room: "talk"})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range page.Messages {
		all = append(all, m.Text)
	}
	return all
}

func TestAMessageIsHeldOnlyIfOthersHaveWrittenSinceItsAuthorRead(t *testing.T) {
	w := coretest.New(t)
	ann, bob := w.Agent("ann"), w.Agent("bob")
	say(t, ann, "one")
	if _, err := ann.Rooms.Send(room.Send{Room: "#Talk", Text: "two", Seen: new(0)}); err != nil {
		t.Fatalf("her own message held the next: %v", err)
	}
	if hold := held(t, bob, "late"); hold.ArrivedCount != 2 || hold.Arrived[0].Text != "one" {
		t.Errorf("he was told of %+v", hold.Arrivals)
	}
	if _, err := bob.Rooms.SendDraft("d1"); err != nil || !slices.Equal(texts(t, w), []string{"one", "two", "late"}) {
		t.Errorf("once he had seen them: %v, %q", err, texts(t, w))
	}
}

func TestSayingAHeldTextAgainMakesNoSecondDraftAndAKeyNoSecondMessage(t *testing.T) {
	w := coretest.New(t)
	say(t, w.Reviewer, "first")
	for range 2 {
		_, err := w.Agent("bob").Rooms.Send(room.Send{Room: "talk", Text: "late", Seen: new(0)})
		if hold, _ := coretest.Stopped(t, err).Answer.(*room.Hold); hold.Draft != "d1" {
			t.Errorf("it is held as %s", hold.Draft)
		}
	}
	for _, repeated := range []bool{false, true} {
		if done, err := w.Agent("ann").Rooms.Send(room.Send{Room: "talk", Text: "once", Seen: new(1), Key: "k"}); err != nil || done.Repeated != repeated || done.Version != 2 {
			t.Errorf("it gave %+v, %v", done, err)
		}
	}
}

func TestForceIsOfferedAfterTwoHoldsAndIsMarked(t *testing.T) {
	w := coretest.New(t)
	bob := w.Agent("bob")
	say(t, w.Reviewer, "one")
	held(t, bob, "mine")
	_, err := bob.Rooms.ForceDraft("d1")
	coretest.Stopped(t, err)
	say(t, w.Reviewer, "two")
	_, err = bob.Rooms.SendDraft("d1")
	if !slices.ContainsFunc(coretest.Stopped(t, err).Options, func(o stop.Option) bool { return o.Action.Do == stop.ForceDraft }) {
		t.Error("force is not offered")
	}
	say(t, w.Reviewer, "three")
	if done, err := bob.Rooms.ForceDraft("d1"); err != nil || !done.Forced || done.Version != 4 {
		t.Errorf("it gave %+v, %v", done, err)
	}
}

func TestInAReviewRoomOnlyAnApprovalOfTheRoomAsItIsPostsADraft(t *testing.T) {
	w := coretest.New(t, "docket.toml", "[rooms]\nreview = ['talk']\nforce_after = 1\n")
	bob := w.Agent("bob")
	held(t, bob, "mine")
	say(t, w.Reviewer, "meanwhile")
	for _, act := range []func(string) (room.Delivery, error){bob.Rooms.SendDraft, bob.Rooms.ForceDraft} {
		_, err := act("d1")
		coretest.Stopped(t, err)
	}
	_, err := w.Reviewer.Approve(item.Approval{ID: "d1", Seen: new(0)})
	coretest.Stopped(t, err)
	if _, err := w.Reviewer.Approve(item.Approval{ID: "d1", Seen: new(1)}); err != nil || !slices.Equal(texts(t, w), []string{"meanwhile", "mine"}) {
		t.Errorf("it gave %v, %q", err, texts(t, w))
	}
}

func TestADraftIsItsAuthorsToDecideUntilItExpires(t *testing.T) {
	w := coretest.New(t)
	say(t, w.Reviewer, "first")
	held(t, w.Agent("bob"), "mine")
	_, err := w.Agent("ann").Rooms.SendDraft("d1")
	coretest.Stopped(t, err)
	w.Advance(25 * time.Hour)
	_, err = w.Agent("bob").Rooms.SendDraft("d1")
	coretest.Stopped(t, err)
	if it, err := w.Reviewer.Show("d1", 0); err != nil || it.Status != stored.Expired || it.Text != "mine" {
		t.Errorf("it is %+v, %v", it, err)
	}
}

func TestAMentionReachesAnInboxAndAnAddressDoesNot(t *testing.T) {
	w := coretest.New(t)
	if _, err := w.Agent("Bob").Rooms.Join("talk"); err != nil {
		t.Fatal(err)
	}
	say(t, w.Agent("ann"), "@bob, write to sales@cy.example, @ann")
	for name, want := range map[string]int{"Bob": 1, "cy": 0, "cy.example": 0, "ann": 0} {
		if count, err := w.Agent(name).NewInInbox(); err != nil || count != want {
			t.Errorf("%s has %d, %v", name, count, err)
		}
	}
}
