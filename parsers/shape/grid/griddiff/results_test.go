package griddiff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
)

func TestAResultThatIsOldOrAbsentIsWorkedOut(t *testing.T) {
	before := xlsxtest.Book("S", "1\n2\n=SUM(A1:A2)→3", "T", "=S!A3*10→30|=7*6→42")
	for _, after := range []ooxmltest.Parts{
		xlsxtest.Book("S", "1\n5\n=SUM(A1:A2)→3", "T", "=S!A3*10→30|=7*6→42"),
		xlsxtest.Book("S", "1\n5\n=SUM(A1:A2)", "T", "=S!A3*10|=7*6"),
	} {
		d := compare(t, before, after)
		expect(t, d, "change cell S!A2: 2 → 5", "change cell S!A3: 3 → 6 [derived]", "change cell T!A1: 30 → 60 [derived]")
		if got := d.Sheets[1].Result(griddiff.New, griddiff.Spot{}); got.State != grid.Worked {
			t.Errorf("the result is not marked as worked out: %+v", got)
		}
		if got := d.Sheets[1].Result(griddiff.New, griddiff.Spot{Col: 1}); got.Num != 42 {
			t.Errorf("a result that nothing reaches is %+v", got)
		}
	}
}

func TestACalculationIsTrustedOnlyOnProof(t *testing.T) {
	for name, c := range map[string][3]string{
		"an unknown function":          {"=BESSELJ(A1,1)→0.44", "=BESSELJ(A1,1)→0.44", "change cell S!B1: 0.44 → needs recalculation [derived]"},
		"an old result not reproduced": {"=A1*2→99", "=A1*2→99", "change cell S!B1: 99 → needs recalculation [derived]"},
		"a circle":                     {"=A1+B1→1", "=A1+B1→1", "change cell S!B1: 1 → needs recalculation [derived]"},
		"reproduced":                   {"=IFERROR(A1*2,0)→2", "=IFERROR(A1*2,0)", "change cell S!B1: 2 → 4 [derived]"},
		"with nothing stored":          {"=ROUND(A1/3,2)", "=ROUND(A1/3,2)", "change cell S!B1: 0.33 → 0.67 [derived]"},
		"a result that was made up":    {"=A1*2→2", "=A1*2→500", "change cell S!B1: 2 → 4 [derived]"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, compare(t, one("1|"+c[0]), one("2|"+c[1])), "change cell S!A1: 1 → 2", c[2])
		})
	}
}

func TestAStoredResultAlteredByItselfIsAChange(t *testing.T) {
	expect(t, compare(t, one("1|=A1*2→2"), one("1|=A1*2→500")), "change cell S!B1: 2 → 500 [derived]")
	d := compare(t, one("1|=A1*2→2"), one("1|=A1*2→#NAME?"))
	expect(t, d, "change cell S!B1: 2 → #NAME? [new-error derived]")
	if !t.Failed() && !strings.Contains(changes(d)[0].Detail, "shows the error #NAME?") {
		t.Error(changes(d)[0].Detail)
	}
}

func TestExcelsOwnResultsStand(t *testing.T) {
	saved := func(cells string) ooxmltest.Parts {
		return one(cells).Replace(t, xlsxtest.Workbook, "<sheets>", `<fileVersion appName="xl"/><sheets>`)
	}
	expect(t, compare(t, one("1|=BESSELJ(A1,1)→0.44"), saved("2|=BESSELJ(A1,1)→0.57")), "change cell S!A1: 1 → 2", "change cell S!B1: 0.44 → 0.57 [derived]")
	// One result that is plainly old shows that Excel did not calculate the file after all.
	expect(t, compare(t, one("1|=A1*2→2|=BESSELJ(A1,1)→0.44"), saved("2|=A1*2→2|=BESSELJ(A1,1)→0.44")),
		"change cell S!A1: 1 → 2", "change cell S!B1: 2 → 4 [derived]", "change cell S!C1: 0.44 → needs recalculation [derived]")
}

func TestChangesReachThroughNames(t *testing.T) {
	named := func(cells, area string) ooxmltest.Parts {
		return one(cells).Replace(t, xlsxtest.Workbook, "</sheets>", `</sheets><definedNames><definedName name="Rate">S!`+area+`</definedName></definedNames>`)
	}
	before := named("2|3|=Rate*10→20", "$A$1")
	expect(t, compare(t, before, named("4|3|=Rate*10→20", "$A$1")), "change cell S!A1: 2 → 4", "change cell S!C1: 20 → 40 [derived]")
	expect(t, compare(t, before, named("2|3|=Rate*10→20", "$B$1")), "change name : =S!$A$1 → =S!$B$1", "change cell S!C1: 20 → 30 [derived]")
	expect(t, compare(t, before, one("2|3|=Rate*10→20")), "remove name : =S!$A$1 →", "change cell S!C1: 20 → #NAME? [new-error derived]")
}

func TestRefineFinishesWhatCompareLeaves(t *testing.T) {
	const n = 2000
	book := func(first int) ooxmltest.Parts {
		return one(fmt.Sprintf("%d\n", first) + lines(2, n, func(row int) string { return fmt.Sprintf("1|=SUMSQ(A$1:A%d)→%[1]d", row) }))
	}
	d, last := compare(t, book(1), book(2)), griddiff.Spot{Row: n - 1, Col: 1}
	if got := d.Sheets[0].Result(griddiff.New, last); got.State != grid.Unknown || !d.Unfinished() {
		t.Fatalf("the quick pass gave %+v", got)
	}
	refined := d.Refine().(*griddiff.Diff)
	if got := refined.Sheets[0].Result(griddiff.New, last); got.Num != n+3 || refined.Unfinished() {
		t.Errorf("the refined result is %+v", got)
	}
	if d.Sheets[0].Result(griddiff.New, last).State != grid.Unknown {
		t.Error("Refine changed the comparison that it was called on")
	}
}

func TestDependents(t *testing.T) {
	book := parse(t, xlsxtest.Book("S", "1|=A1*2|=SUM(A$1:A1)\n2|=A2*2|=SUM(A$1:A2)\n3|=A3*2|=SUM(A$1:A3)", "T", "=SUM(S!A:A)|=S!A1").Zip(t))
	var got []string
	for _, p := range book.Sheets[0].Dependents(1, 0) {
		got = append(got, p.Locator())
	}
	if want := []string{"S!B2", "S!C2:C3", "T!A1"}; !slices.Equal(got, want) {
		t.Errorf("A2 feeds %v, not %v", got, want)
	}
}
