package griddiff_test

import (
	"strings"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
)

const costs = "a|1|=B1*2→2\nb|2|=B2*2→4\nc|3|=B3*2→6\nd|4|=B4*2→8\nTotal|=SUM(B1:B4)→10"

func TestFlagsOnCells(t *testing.T) {
	for name, c := range map[string]struct {
		edits []string
		want  []string
	}{
		"a formula becomes its value":                      {[]string{"=B2*2→4", "4"}, []string{"change cell S!C2: =B2*2 → 4 [formula-to-constant]"}},
		"one formula differs":                              {[]string{"=B2*2→4", "=B2*3"}, []string{"change cell S!C2: =B2*2 → =B2*3 [inconsistent-formula]"}},
		"the last formula differs":                         {[]string{"=B4*2→8", "=B3*2"}, []string{"change cell S!C4: =B4*2 → =B3*2 [inconsistent-formula]"}},
		"a number becomes text":                            {[]string{"d|4", "d|'4"}, []string{"change cell S!B4: 4 → 4 [type-changed]", "change cell S!B5: 10 → 6 [derived]"}},
		"a formula reads another file, with no link to it": {[]string{"Total|", "=[1]Rates!A1|"}, []string{"change cell S!A5: Total → =[1]Rates!A1 [new-error external-link]"}},
		"a formula divides by zero":                        {[]string{"=SUM(B1:B4)→10", "=B1/D1"}, []string{"change cell S!B5: =SUM(B1:B4) → =B1/D1 [new-error]"}},
		"a formula reads a sheet not in":                   {[]string{"=SUM(B1:B4)→10", "=Gone!A1"}, []string{"change cell S!B5: =SUM(B1:B4) → =Gone!A1 [new-error]"}},
		"an input breaks a formula": {[]string{"d|4", "d|soon"}, []string{"change cell S!B4: 4 → soon [type-changed]",
			"change cell S!C4: 8 → #VALUE! [new-error derived]", "change cell S!B5: 10 → 6 [derived]"}},
		"a total misses a new row": {[]string{"Total", "e|5|=B5*2\nTotal"}, []string{"add row S!A5:C5: → e | 5 | =B5*2 [range-not-extended]"}},
		"a total takes in a new row": {[]string{"Total|=SUM(B1:B4)", "e|5|=B5*2\nTotal|=SUM(B1:B5)"},
			[]string{"add row S!A5:C5: → e | 5 | =B5*2", "change cell S!B6: 10 → 15 [derived]"}},
		"a library inserts a row": {[]string{"Total|=SUM(B1:B4)→10", "Total|=SUM(B1:B4)", "d|4", "new\nd|4"},
			[]string{"add row S!A4:C4: → new", "change cell S!C5: =B4*2 → =B4*2 [not-adjusted]", "change cell S!B6: =SUM(B1:B4) → =SUM(B1:B4) [not-adjusted]"}},
		"a note under a range": {[]string{"Total", "see below\nTotal"}, []string{"add row S!A5:C5: → see below"}},
		"a gap for a chart":    {[]string{"Total|", "=NA()|"}, []string{"change cell S!A5: Total → =NA()"}},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, compare(t, one(costs), one(strings.NewReplacer(c.edits...).Replace(costs))), c.want...)
		})
	}
}

func TestOrdinaryEditsRaiseNoFlag(t *testing.T) {
	expect(t, compare(t, one("a|to come"), one("a|12")), "change cell S!B1: to come → 12")
	expect(t, compare(t, one("jan|1\nfeb|2\nmar|3\napr|4\nFirst|=B1"), one("feb|2\nmar|3\napr|4\nmay|5\nFirst|=B1")),
		"remove row S!A1:B1: jan | 1 →", "add row S!A4:B4: → may | 5", "change cell S!B5: =B1 → =B1")
	running := "a|1|=SUM(B$1:B1)→1\nb|2|=SUM(B$1:B2)→3"
	expect(t, compare(t, one(running), one(running+"\nc|3|=SUM(B$1:B3)")), "add row S!A3:C3: → c | 3 | =SUM(B$1:B3)")
	expect(t, compare(t, one("a|1|#N/A\nb|2|=1/0→#DIV/0!"), one("a|5|#N/A\nb|2|=1/0")), "change cell S!B1: 1 → 5")
	expect(t, compare(t, one("a|1|=B1*2→2\nb|2|=B2*9→18\nc|3|=B3*2→6"), one("a|1|=B1*2→2\nb|2|=B2*2→4\nc|3|=B3*2→6")), "change cell S!C2: =B2*9 → =B2*2")
}

func TestWhatIsHiddenIsFlagged(t *testing.T) {
	book := xlsxtest.Book("S", "a|1\nb|2", "T", "x|1")
	row := book.Replace(t, xlsxtest.Sheet1, `<row r="2"`, `<row r="2" hidden="1"`)
	column := book.Replace(t, xlsxtest.Sheet1, "<sheetData>", `<cols><col min="2" max="2" hidden="1"/></cols><sheetData>`)
	sheet := book.Replace(t, xlsxtest.Workbook, `name="S"`, `name="S" state="hidden"`)
	expect(t, compare(t, book, row), "change row S!A2:B2: shown → hidden [hidden]")
	expect(t, compare(t, row, book), "change row S!A2:B2: hidden → shown")
	expect(t, compare(t, book, column), "change column S!B1:B2: shown → hidden [hidden]")
	expect(t, compare(t, book, sheet), "change sheet S: shown → hidden [hidden]")
	expect(t, compare(t, row, row.Replace(t, xlsxtest.Sheet1, "<v>2<", "<v>3<")), "change cell S!B2: 2 → 3 [hidden]")
	expect(t, compare(t, column, column.Replace(t, xlsxtest.Sheet1, "<v>2<", "<v>3<")), "change cell S!B2: 2 → 3 [hidden]")
	expect(t, compare(t, sheet, sheet.Replace(t, xlsxtest.Sheet1, "<v>2<", "<v>3<")), "change cell S!B2: 2 → 3 [hidden]")
}
