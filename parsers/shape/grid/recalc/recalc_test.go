package recalc_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/parsers/format/xlsx"
	"docket/parsers/format/xlsx/xlsxtest"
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

func TestAResultStaysIfAllThatItReadsDoes(t *testing.T) {
	for cells, want := range map[string]grid.State{
		"=MIN(A1,1)→1|=BESSELJ(B1,1)→0.44":     grid.Stored,
		"=MIN(A1,3)→2|=BESSELJ(B1,1)→0.58":     grid.Unknown,
		"=MIN(A1,1)→1|=BESSELJ(B1,A1)→0.11":    grid.Unknown,
		`0|=GETPIVOTDATA("Amount",$A$2)→70`:    grid.Stored,
		`0|=BESSELJ(INDIRECT("A"&1),1)→0.58`:   grid.Unknown,
		"=MIN(A1,1)→1|=IRR({-5,6}*B1)→0.20001": grid.Stored,
	} {
		c, s := changeA1(t, cells)
		if got := c.Calculate(grid.QuickSteps).At(s, recalc.New, 0, 2); got.State != want {
			t.Errorf("%s: the last is %v, in state %d", cells, got.Value, got.State)
		}
	}
}

func TestABudgetThatRunsOutLeavesAGapWithItsReason(t *testing.T) {
	c, _ := changeA1(t, "=A1*10→20|=SUM(_xlfn.SEQUENCE(B1*1000))→200010000")
	if got := c.Calculate(5000).Coverage(); got.Reached != 2 || got.Unknown != 1 || !strings.Contains(got.Gaps[0].Error(), "S!C1 was not reached") {
		t.Errorf("got %+v", got)
	}
}

// spilling has a formula in B1 that spills A1 numbers, and stores two.
func spilling(t *testing.T, count int, under string) *grid.Book {
	t.Helper()
	parts := xlsxtest.Book("S", fmt.Sprintf("%d|=_xlfn.SEQUENCE(A1)→1|=SUM(B1:B9)→3|=B4*10→0|=ROWS(_xlfn.ANCHORARRAY(B1))→2\nx|2\n%s", count, under)).
		Replace(t, "xl/worksheets/sheet1.xml", `<c r="B1"><f>`, `<c r="B1" cm="1"><f t="array" ref="B1:B2">`)
	book, err := xlsx.Parse(parts.Zip(t))
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestASpillGrowsShrinksOrIsBlocked(t *testing.T) {
	for _, c := range []struct {
		count       int
		under, want string
	}{
		{4, "", "B1=1 over B1:B4 C1=10 D1=40 E1=4 B3=3 B4=4"},
		{1, "", "B1=1 over B1 C1=1 E1=1 B2="},
		{4, "|taken", "B1=#SPILL! over B1 C1=#SPILL! E1=#REF! B2="},
	} {
		a := gridmatch.Align(spilling(t, 2, c.under), spilling(t, c.count, c.under))
		var got []string
		for _, r := range recalc.Find(a, []recalc.SheetChanges{{Typed: []gridmatch.Spot{{}}}}).Restatements()[0] {
			if got = append(got, formula.CellAt(r.Row, r.Col).String()+"="+r.Value.String()); r.Spill != nil {
				got = append(got, "over", r.Spill.Area.String())
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("with %d: %v", c.count, got)
		}
	}
}
