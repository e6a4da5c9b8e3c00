package deckedit_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"docket/parsers/shape/deck/deckdiff"
	"docket/parsers/shape/deck/deckedit"
	"docket/parsers/shape/deck/decktest"
)

const base = "a:Sales rose by a tenth\nCosts were flat\nThe outlook is fair"

func TestSetTextKeepsEachParagraphThatHasAVersion(t *testing.T) {
	_, rewrites, err := deckedit.SetText(decktest.Deck(base), "slide:1/shape:2", "Sales rose by a fifth\n  Mostly abroad\nCosts were flat")
	want := []deckedit.NewParagraph{{Text: "Sales rose by a fifth"}, {Text: "Mostly abroad", Level: 1, From: deckdiff.None}, {Text: "Costs were flat", From: 1}}
	if err != nil || len(rewrites) != 1 || !reflect.DeepEqual(rewrites[0].New, want) {
		t.Errorf("got %+v, %v", rewrites, err)
	}
}

func TestSetTextRewritesNothingThatIsAlreadyThere(t *testing.T) {
	if _, rewrites, err := deckedit.SetText(decktest.Deck("a:One"), "slide:1/shape:2", "One"); len(rewrites) > 0 || err != nil {
		t.Errorf("got %+v, %v", rewrites, err)
	}
}

func TestAWholeSlideCannotBeSetAndTheErrorNamesWhatCan(t *testing.T) {
	if _, _, err := deckedit.SetText(decktest.Deck(base), "slide:1", "x"); !errors.Is(err, deckedit.ErrCannotSet) || !strings.Contains(err.Error(), "slide:1/shape:2") {
		t.Errorf("got %v", err)
	}
}

func TestParagraphsMergeAndWordsDoNot(t *testing.T) {
	from := decktest.Deck(base)
	change := func(old, with string) *deckdiff.Diff {
		return deckdiff.Compare(from, decktest.Deck(strings.Replace(base, old, with, 1)))
	}
	rewrites, clashes := deckedit.Carry(change("tenth", "fifth"), change("fair", "good"))
	if len(clashes) > 0 || len(rewrites) != 1 || rewrites[0].New[0].Text != "Sales rose by a fifth" || rewrites[0].New[2].Text != "The outlook is good" {
		t.Errorf("got %+v, %v", rewrites, clashes)
	}
	if _, clashes := deckedit.Carry(change("tenth", "fifth"), change("rose", "fell")); len(clashes) != 1 || clashes[0].Why != "both changed the same paragraph" {
		t.Errorf("got %v", clashes)
	}
}
