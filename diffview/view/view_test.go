package view_test

import (
	"slices"
	"testing"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/themes"
)

func TestAPlaceIsShownOnceItsFirstAndLastRowsHaveBeenDrawn(t *testing.T) {
	shown := view.ShownPlaces[string]{Places: slices.Values([]string{"tall", "short"})}
	expect := func(left int, next string, begun bool) {
		t.Helper()
		if place, started, found := shown.Next(); shown.Left() != left || place != next || started != begun || found != (left > 0) {
			t.Errorf("%d are left, and the next is %q, begun %v", shown.Left(), place, started)
		}
	}
	expect(2, "tall", false)
	shown.Draw("short", true, true)
	shown.Draw("short", true, true)
	expect(1, "tall", false)
	shown.Draw("tall", true, false)
	expect(1, "tall", true)
	shown.Draw("tall", false, true)
	expect(0, "", false)
}

func TestOperationsCanBeToldApartWithoutColour(t *testing.T) {
	for op, want := range map[doc.Op]string{doc.OpAdd: "+", doc.OpRemove: "-", doc.OpChange: "~", doc.OpMove: "→"} {
		if sign, _ := view.Sign(op); sign != want {
			t.Errorf("%s has the sign %s", op, sign)
		}
	}
}

func TestEmphasisKeepsTheTextAndItsControlCharactersHarmless(t *testing.T) {
	const text = "rent \x1b[2J900 a month"
	if got := view.Emphasised(text, []align.Span{{Start: 5, End: 12}}, themes.AddedWord); got.String() != styled.Safe(text) {
		t.Errorf("got %q", got.String())
	}
}
