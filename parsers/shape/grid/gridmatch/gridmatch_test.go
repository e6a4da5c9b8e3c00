package gridmatch_test

import (
	"testing"

	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/shape/grid/gridtest"
	"docket/parsers/sheet/formula"
)

const (
	costs   = "item|cost\nrent|10\nwages|20\nfuel|30"
	withTax = "item|cost\nrent|10\ntax|5\nwages|20\nfuel|30"
	noWages = "item|cost\nrent|10\nfuel|30"
)

func align(t *testing.T, after string) *gridmatch.Alignment {
	t.Helper()
	return gridmatch.Align(gridtest.Book(t, "S", costs), gridtest.Book(t, "S", after))
}

func TestSheetsArePairedByNameAndThenByContent(t *testing.T) {
	a := gridmatch.Align(gridtest.Book(t, "Costs", costs, "Notes", "one"), gridtest.Book(t, "New", "7|8", "Spend", costs, "NOTES", "two"))
	for i, want := range []string{"Spend", "NOTES"} {
		if s := a.Of(gridmatch.Old, a.Books[gridmatch.Old].Sheets[i]); s.Sheet().Name != want || s.Moved {
			t.Errorf("sheet %d became %s", i, s.Sheet().Name)
		}
	}
	if a.Of(gridmatch.New, a.Books[gridmatch.New].Sheets[0]).Both() {
		t.Error("the new sheet has an old version")
	}
}

func TestAnAreaGoesWithItsCells(t *testing.T) {
	for _, c := range []struct {
		after, from, to string
		intact          bool
	}{{withTax, "B3:B4", "B4:B5", true}, {withTax, "B2:B3", "B2:B4", false}, {noWages, "B2:B4", "B2:B3", false}, {noWages, "B3", "", false}} {
		s := align(t, c.after).Sheets[0]
		from, _ := formula.ParseArea(c.from)
		if to, ok := s.CarryArea(from); ok != (c.to != "") || ok && (to.String() != c.to || s.Intact(from, to) != c.intact) {
			t.Errorf("%s became %v, %v", c.from, to, ok)
		}
	}
}

func TestAFormulaIsRewrittenToReadTheSameCellsOrNotAtAll(t *testing.T) {
	if got, ok := align(t, withTax).Sheets[0].CarryFormula("SUM(B2:B4)+$B$3"); got != "SUM(B2:B5)+$B$4" || !ok {
		t.Errorf("got %s, %v", got, ok)
	}
	if got, ok := align(t, noWages).Sheets[0].CarryFormula("B3*2"); ok {
		t.Errorf("a removed cell is read as %s", got)
	}
}

func TestAFormulaIsTheSameIfItsReferencesFollowedTheirCells(t *testing.T) {
	a := align(t, withTax)
	at := func(code string) gridmatch.CellFormula {
		return gridmatch.CellFormula{Formula: formula.Parse(code, 0, 0)}
	}
	for _, c := range []struct {
		before, after string
		same, touched bool
	}{{"B3", "B4", true, false}, {"B3", "B3", false, false}, {"SUM(B2:B4)", "SUM(B2:B5)", true, true}, {"B2*2", "B2*3", false, false}} {
		if same, touched := a.SameFormula(a.Sheets[0], at(c.before), at(c.after)); same != c.same || touched != c.touched {
			t.Errorf("%s and %s: same %v, touched %v", c.before, c.after, same, touched)
		}
	}
}
