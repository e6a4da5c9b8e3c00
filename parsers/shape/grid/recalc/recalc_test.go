package recalc_test

import (
	"slices"
	"testing"

	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/shape/grid/gridtest"
	"docket/parsers/shape/grid/recalc"
	"docket/parsers/sheet/formula"
)

// changeA1 gives a row whose first cell goes from 2 to 5, while its formulas keep their stored results.
func changeA1(t *testing.T, rest string) (*recalc.Consequences, *gridmatch.SheetPair) {
	t.Helper()
	a := gridmatch.Align(gridtest.Book(t, "S", "2|"+rest+"\nx|y|z"), gridtest.Book(t, "S", "5|"+rest+"\nx|y|z"))
	return recalc.Find(a, []recalc.SheetChanges{{Typed: []gridmatch.Spot{{}}}}), a.Sheets[0]
}

func number(x float64) formula.Value { return formula.Value{Kind: formula.Number, Num: x} }

func TestAResultIsWorkedOutOnlyIfTheChangeReachesItAndTheOldOneIsReproduced(t *testing.T) {
	for cells, want := range map[string]grid.Result{
		"=A1*10→20|=B1+1→21":         {Value: number(51), State: grid.Worked},
		"3|=B1+1→99":                 {Value: number(99), State: grid.Stored},
		"3|=A1+1→99":                 {State: grid.Unknown},
		"=BESSELJ(A1,1)→20|=B1+1→21": {State: grid.Unknown},
		"=A1+C1→20|=B1+1→21":         {State: grid.Unknown},
	} {
		c, s := changeA1(t, cells)
		if got := c.Calculate(grid.QuickSteps).At(s, recalc.New, 0, 2); got.Value != want.Value || got.State != want.State {
			t.Errorf("%s: the last is %v, in state %d", cells, got.Value, got.State)
		}
	}
}

func TestWhatABudgetLeavesIsUnknownAndCanBeFinishedLater(t *testing.T) {
	c, s := changeA1(t, "=A1*10→20")
	hurried := c.Calculate(0)
	finished := hurried.Calculate(grid.QuickSteps)
	if !hurried.Unfinished() || hurried.At(s, recalc.New, 0, 1).State != grid.Unknown {
		t.Error("an outdated result passes for current")
	}
	if finished.Unfinished() || finished.At(s, recalc.New, 0, 1).Num != 50 {
		t.Errorf("got %v", finished.At(s, recalc.New, 0, 1))
	}
}

func TestAnOutdatedResultIsRestatedOrCleared(t *testing.T) {
	c, _ := changeA1(t, "=A1*10→20|=BESSELJ(A1,1)→1|=A1*0→0")
	if got := c.Restatements()[0]; !slices.Equal(got, []recalc.Restatement{{Col: 1, Value: number(50)}, {Col: 2}}) {
		t.Errorf("got %+v", got)
	}
}
