package deckdiff_test

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/parsers/shape/deck/decktest"
)

const plan, costs, risks = "The plan for the year", "Costs are up a tenth", "Risks remain low"

func base() *deck.Deck { return decktest.Deck("a:"+plan, "b:"+costs, "c:"+risks) }

func TestSlidesAreKnownByTheirIDsUnlessTheirContentSaysOtherwise(t *testing.T) {
	for name, c := range map[string]struct {
		after []string
		want  string
	}{
		"reworded":   {[]string{"a:" + plan, "b:Costs are up a fifth", "c:" + risks}, "change slide:2/shape:2"},
		"added":      {[]string{"a:" + plan, "d:Hiring", "b:" + costs, "c:" + risks}, "add slide:2"},
		"moved":      {[]string{"c:" + risks, "a:" + plan, "b:" + costs}, "move slide:1"},
		"renumbered": {[]string{"a:" + costs, "b:" + risks}, "remove slide:1"},
	} {
		var got []string
		for change := range deckdiff.Compare(base(), decktest.Deck(c.after...)).Changes() {
			got = append(got, fmt.Sprint(change.Op, " ", change.Locator))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestWhatIsNotComparedIsUnseenAndOnlyContentAltersAPlace(t *testing.T) {
	for weight, want := range map[account.Weight]doc.Fate{account.Look: doc.Kept, account.Content: doc.Altered} {
		after := base()
		after.Slides[1].Shapes[0].Rest = account.Value(&account.Kind{Name: "a video", Weight: weight}, "video", "new")
		d := deckdiff.Compare(base(), after)
		if _, fate := d.Follow("slide:2/shape:2"); fate != want || len(d.Unseen()) != 1 || !strings.HasPrefix(d.Unseen()[0].Why, "a video") {
			t.Errorf("weight %d: fate %d, unseen %v", weight, fate, d.Unseen())
		}
	}
}

func TestAPlaceFollowsItsSlide(t *testing.T) {
	d := deckdiff.Compare(base(), decktest.Deck("b:"+costs, "c:"+risks))
	if now, fate := d.Follow("slide:3/shape:2"); now != "slide:2/shape:2" || fate != doc.Kept {
		t.Errorf("got %s, %d", now, fate)
	}
	if _, fate := d.Follow("slide:1"); fate != doc.Lost {
		t.Errorf("a removed slide has the fate %d", fate)
	}
}
