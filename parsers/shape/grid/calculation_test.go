package grid_test

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/format/xlsx"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridtest"
	"docket/parsers/sheet/calc"
)

// rows fills a pattern into n rows. In it, @ is the row's number, and ^ the next one.
func rows(n int, pattern string) string {
	var b strings.Builder
	for row := 1; row <= n; row++ {
		b.WriteString(strings.NewReplacer("@", fmt.Sprint(row), "^", fmt.Sprint(row+1)).Replace(pattern) + "\n")
	}
	return b.String()
}

func TestALongChainOrCycleNeedsNoDeepStack(t *testing.T) {
	const n = 20_000
	for last, want := range map[string]string{"0": "20000", "=A1": "is part of a circular reference"} {
		book := gridtest.Book(t, "S", rows(n, "=SUM(A^)+1")+last)
		got := book.Missing(calc.NewBudget(200*n)).Work(book.Sheets[0], 0, 0)
		if got.String() != want && (got.Gap == nil || got.Gap.Reason != want) {
			t.Errorf("ending in %s: %v %v", last, got.Value, got.Gap)
		}
	}
}

func TestFormulasOverWholeColumnsCostLittleForEachRow(t *testing.T) {
	const n, stepsForEach = 3000, 200
	for code, last := range map[string]float64{
		"VLOOKUP(B@,B:C,2,FALSE)": 7, "MATCH(A@,A:A)": n, "_xlfn.XLOOKUP(A@+0.5,A:A,A:A,,-1)": n, "SUMIFS(A:A,B:B,B@,C:C,7)": n, "SUMIF(C:C,C@,C:C)": 7 * n,
		"COUNTIF(B$1:B@,B@)": 1, "SUM(C$1:C@)": 7 * n, "A@/MAX(A:A)": 1, "RANK(A@,A:A)": 1, `COUNTIF(A:A,"<"&A@)`: n - 1, "MEDIAN(C:C)": 7,
		"COUNTIF(E:E,E@)": 1,
	} {
		book := gridtest.Book(t, "S", rows(n, "@|key@|7|="+code+"|12.34.@"))
		c, s := book.Missing(calc.NewBudget(stepsForEach*n)), book.Sheets[0]
		var got grid.Result
		for row := range n {
			got = c.Work(s, row, s.IndexOf(row, 3))
		}
		if got.Num != last {
			t.Errorf("%s ends in %v %v", code, got.Value, got.Gap)
		}
	}
}

func TestASpillThatTheFileDoesNotStoreIsRead(t *testing.T) {
	book, err := xlsx.Parse(xlsxtest.Book("S", "=_xlfn.SEQUENCE(3)|=SUM(A2:A3)").
		Replace(t, "xl/worksheets/sheet1.xml", `<c r="A1"><f>`, `<c r="A1" cm="1"><f t="array" ref="A1">`).Zip(t))
	if err != nil {
		t.Fatal(err)
	}
	for locator, want := range map[string]string{"": "S!A1=1 S!B1=5 S!A2=2 S!A3=3", "S!A3": "S!A3=3", "S!A:A": "S!A1=1 S!A2=2 S!A3=3"} {
		all, err := book.Select(locator)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for r := range all.Records {
			got = append(got, r.Locator+"="+r.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q has %v", locator, got)
		}
	}
}
