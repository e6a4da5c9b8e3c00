package griddiff_test

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
)

func TestARowInsertedAboveFormulasIsOneChange(t *testing.T) {
	rows := func(first int) string {
		return lines(1, 500, func(n int) string { return fmt.Sprintf("item %d|%[1]d|=B%d*2→%d", n, n+first-1, 2*n) })
	}
	expect(t, compare(t, one(rows(1)), one("Title\n"+rows(2))), "add row S!A1:C1: → Title")
}

func TestColumnsSheetsAndSorting(t *testing.T) {
	t.Run("a column inserted", func(t *testing.T) {
		expect(t, compare(t, one("a|b|c\n1|2|=A2+B2→3\n4|5|=A3+B3→9"), one("a|note|b|c\n1|x|2|=A2+C2→3\n4|y|5|=A3+C3→9")),
			"add column S!B1:B3: → note | x | y")
	})
	t.Run("a column moved", func(t *testing.T) {
		expect(t, compareCSV(t, "a,b,c\n1,2,3\n4,5,6\n", "c,a,b\n3,1,2\n6,4,5\n"), "move column A1:A3: column C → column A")
	})
	t.Run("a sheet renamed, with a formula that follows", func(t *testing.T) {
		expect(t, compare(t, xlsxtest.Book("Q3", "x|1\ny|2", "Sum", "='Q3'!B2→2"), xlsxtest.Book("Q3 plan", "x|1\ny|2", "Sum", "='Q3 plan'!B2→2")),
			"change sheet 'Q3 plan': Q3 → Q3 plan")
	})
	t.Run("sheets reordered", func(t *testing.T) {
		expect(t, compare(t, xlsxtest.Book("A", "1", "B", "2", "C", "3"), xlsxtest.Book("C", "3", "A", "1", "B", "2")), "move sheet C: sheet 3 → sheet 1")
	})
	t.Run("a reference from another sheet follows its row", func(t *testing.T) {
		expect(t, compare(t, xlsxtest.Book("In", "x|1\ny|2", "Out", "=In!B2→2"), xlsxtest.Book("In", "x|1\nnew|7\ny|2", "Out", "=In!B3→2")),
			"add row In!A2:B2: → new | 7")
	})
	t.Run("a reference that was not adjusted", func(t *testing.T) {
		d := compare(t, xlsxtest.Book("In", "x|1\ny|2", "Out", "=In!B2→2"), xlsxtest.Book("In", "x|1\nnew|7\ny|2", "Out", "=In!B2→2"))
		expect(t, d, "add row In!A2:B2: → new | 7", "change cell Out!A1: =In!B2 → =In!B2 [not-adjusted]")
		if detail := changes(d)[1].Detail; !strings.Contains(detail, "not adjusted") {
			t.Errorf("the sentence is %q", detail)
		}
	})
	t.Run("rows sorted", func(t *testing.T) {
		table := func(key func(int) int) string {
			return "name|cost|double\n" + lines(2, 41, func(n int) string { return fmt.Sprintf("item %d|%[1]d|=B%d*2→%d", key(n-2), n, 2*key(n-2)) }) + "Total|=SUM(B2:B41)→780"
		}
		d := compare(t, one(table(func(i int) int { return (i*7 + 3) % 40 })), one(table(func(i int) int { return i })))
		expect(t, d, "move row S!A2:C41: →")
		if detail := changes(d)[0].Detail; detail != "Rows 2 to 41 were sorted by column B (cost), ascending." {
			t.Errorf("the sentence is %q", detail)
		}
	})
}

func TestAFilledFormulaIsToldOnce(t *testing.T) {
	rows := func(rate string) string {
		return lines(1, 50, func(n int) string { return fmt.Sprintf("r%d|%[1]d|=B%[1]d*%s", n, rate) })
	}
	expect(t, compare(t, one(rows("1.04")), one(rows("1.05"))), "change cell S!C1:C50: =B1*1.04 → =B1*1.05")
}

func TestWhatOnlyLooksDifferentIsNoChange(t *testing.T) {
	plain := one("1|=A1*2→2\n2|=A2*2→4\n3|=A3*2→6")
	shared := plain.Replace(t, xlsxtest.Sheet1, "<f>A1*2</f>", `<f t="shared" ref="B1:B3" si="0">A1*2</f>`).
		Replace(t, xlsxtest.Sheet1, "<f>A2*2</f>", `<f t="shared" si="0"/>`).Replace(t, xlsxtest.Sheet1, "<f>A3*2</f>", `<f t="shared" si="0"/>`)
	expect(t, compare(t, shared, plain))
	expect(t, compare(t, shared, one("1|=A1*2\n2|= a2 * 2\n3|=A3*2")))
	expect(t, compare(t, one("0.30000000000000004"), one("0.3")))
	expect(t, compare(t, one("1.8112511328273149"), one("1.811251132827315")))
	truth := func(code string) ooxmltest.Parts {
		return one("x|1").Replace(t, xlsxtest.Sheet1, `<c r="B1">`, `<c r="B1" t="b">`+code)
	}
	expect(t, compare(t, truth(""), truth("<f>TRUE()</f>")))
	expect(t, compare(t, one("x|=TRUE()"), one("x|=TRUE")))
}

func TestAStyledCellInTheFarCornerCostsNothing(t *testing.T) {
	far := one("a|1").Replace(t, xlsxtest.Sheet1, "</sheetData>", `<row r="1048576"><c r="XFD1048576" s="3"/></row></sheetData>`)
	d := compare(t, far, far.Replace(t, xlsxtest.Sheet1, "<v>1</v>", "<v>2</v>"))
	expect(t, d, "change cell S!B1: 1 → 2")
	if pairs := d.Sheets[0].Pairs; len(pairs[0]) != 1 || len(pairs[1]) != 2 {
		t.Errorf("the grid is %d by %d, and should be 1 by 2", len(pairs[0]), len(pairs[1]))
	}
}

func TestUntidyCSVFiles(t *testing.T) {
	expect(t, compareCSV(t, "a,b,c\n1\n2,3,4,5\n", "a,b,c\n1\n2,3,4,6\n"), "change cell D3: 5 → 6")
	expect(t, compareCSV(t, "x,x\n1,2\n3,4\n", "x,x\n1,2\n3,5\n"), "change cell B3: 4 → 5")
	expect(t, compareCSV(t, "1,1\n1,2\n2,1\n2,2\n", "1,1\n1,2\n1,2\n2,1\n2,2\n"), "add row A3:B3: → 1 | 2")
	expect(t, compareCSV(t, "id,zip\n1,00501\n", "id,zip\n1,501\n"), "change cell B2: 00501 → 501 [type-changed]")
	expect(t, compareCSV(t, "Rates\n\nitem,price\ntea,1.5\n\ncake,2.25\n", "\ufeffRates\r\n\r\nitem;price\r\ntea;1,5\r\n\r\ncake;2,25\r\n"),
		"change encoding : commas, UTF-8, LF and point → semicolons, UTF-8 with BOM, CRLF and comma")
}

func TestARowWrittenAnotherWayIsNotHiddenByAChange(t *testing.T) {
	for before, after := range map[string]string{
		"a,b\n\"x\",1\ny,2\nz,007\n": "a,b\n\"x\",1\ny,3\nz,\"007\"\n",
		"a,b\nx,1\ny,2\nz,\n":        "a,b\nx,1\ny,3\nz,\"\"\n",
		"a,b\r\nx,1\ny,2\nz,4\n":     "a,b\r\nx,1\ny,3\nz,4\r\n",
		"a,b,c\nx,1,\ny,2\nz,4\n":    "a,b,c\nx,1,\ny,3\nz,4,\n",
	} {
		d := compareCSV(t, before, after)
		expect(t, d, "change encoding : →", "change cell B3: 2 → 3")
		if !t.Failed() && !strings.HasSuffix(d.Notes()[0].Detail, "changed in row 4.") {
			t.Error(d.Notes())
		}
	}
	expect(t, compareCSV(t, "a,b,c\n\"x\",1,\ny,2\n", "a,b,c\n\"x\",1,\ny,\"2, or 3\",z\n"), "change cell B3: 2 → 2, or 3", "add cell C3: → z")
	expect(t, compareCSV(t, "a,b\ncaf\xe9,1\n", "a,b\ntea,1\n"), "change cell A2: caf‹xE9› → tea")
}

func TestCitationsFollowTheAlignment(t *testing.T) {
	d := compare(t, xlsxtest.Book("S", "a|1\nb|2\nc|3\ngone|4\ne|5\nsum|=B2+B5→7", "T", "same"),
		xlsxtest.Book("R", "a|1\nnew|9|8\nb|2\nc|3\ne|6\nsum|=B3+B5→7", "T", "same"))
	for locator, want := range map[string]struct {
		place string
		fate  doc.Fate
	}{
		"S!B1": {"R!B1", doc.Kept}, "S!A2:B3": {"R!A3:B4", doc.Kept}, "T": {"T", doc.Kept},
		"S!B5": {"R!B5", doc.Altered}, "S!A1:B2": {"R!A1:B3", doc.Altered}, "S!B6": {"R!B6", doc.Altered}, "S": {"R", doc.Altered}, "": {"", doc.Altered},
		"S!B4": {"", doc.Lost},
	} {
		if place, fate := d.Follow(locator); place != want.place || fate != want.fate {
			t.Errorf("%q leads to %q with fate %d, and should lead to %v", locator, place, fate, want)
		}
	}
	if _, fate := compareCSV(t, "a,b\n1,2\n", "a;b\r\n1;2\r\n").Follow(""); fate != doc.Kept {
		t.Error("a change of dialect alone alters the file's content")
	}
}

func TestCellsFilledSideBySideAreToldOnce(t *testing.T) {
	before, after := one("a|1|2|3\nb\nc|7|8|9"), one("a|1|2|3\nb|4|x|=B2/0\nc|7|8|9")
	expect(t, compare(t, before, after), "add cell S!B2:D2: → 4 | x | =B2/0 [new-error]")
	expect(t, compare(t, after, before), "remove cell S!B2:D2: 4 | x | =B2/0 →")
}
