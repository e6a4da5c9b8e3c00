package deckedit_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"docket/parsers/ops"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/parsers/shape/deck/deckedit"
	"docket/parsers/shape/deck/decktest"
)

const base = "a:Sales rose by a tenth\nCosts were flat\nThe outlook is fair"

func first(brief string) deck.Place {
	slide := decktest.Deck(brief).Slides[0]
	return slide.Place(slide.Shapes[0])
}

func TestSetTextKeepsEachParagraphThatHasAVersion(t *testing.T) {
	rewrites, err := deckedit.SetText(first(base), "Sales rose by a fifth\n  Mostly abroad\nCosts were flat")
	want := []deckedit.NewParagraph{{Text: "Sales rose by a fifth"}, {Text: "Mostly abroad", Level: 1, From: deckdiff.None}, {Text: "Costs were flat", From: 1}}
	if err != nil || len(rewrites) != 1 || !reflect.DeepEqual(rewrites[0].New, want) {
		t.Errorf("got %+v, %v", rewrites, err)
	}
}

func TestSetTextRewritesNothingThatIsAlreadyThere(t *testing.T) {
	if rewrites, err := deckedit.SetText(first("a:One"), "One"); len(rewrites) > 0 || err != nil {
		t.Errorf("got %+v, %v", rewrites, err)
	}
}

func TestAWholeSlideCannotBeSetAndTheErrorNamesWhatCan(t *testing.T) {
	if _, err := deckedit.SetText(first(base).Slide.Place(nil), "x"); !errors.Is(err, deckedit.ErrCannotSet) || !strings.Contains(err.Error(), "slide:1/shape:2") {
		t.Errorf("got %v", err)
	}
}

func TestParagraphsMergeAndWordsDoNot(t *testing.T) {
	from := decktest.Deck(base)
	change := func(old, with string) ops.Diff {
		to := decktest.Deck(strings.Replace(base, old, with, 1))
		return ops.Diff{Before: ops.Version{Doc: from}, After: ops.Version{Doc: to}, Comparison: deckdiff.Compare(from, to)}
	}
	ours := change("tenth", "fifth")
	edit := deckedit.Derive(ours, func(ops.Version, []ops.Op) *deck.Deck { return ours.After.Doc.(*deck.Deck) })
	list, clashes := edit.Carry([]bool{true}, change("fair", "good"))
	if len(clashes) > 0 || len(list) != 1 {
		t.Fatalf("got %+v, %v", list, clashes)
	}
	if merged := (deckedit.Rewrite{Old: first(base).Shape.Paragraphs}).To(list[0].Text, nil)[0].New; merged[0].Text != "Sales rose by a fifth" || merged[2].Text != "The outlook is good" {
		t.Errorf("got %+v", merged)
	}
	if _, clashes := edit.Carry([]bool{true}, change("rose", "fell")); len(clashes) != 1 || clashes[0].Why != "both changed the same paragraph" {
		t.Errorf("got %v", clashes)
	}
}
