package xlsx

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sheet/formula"
)

// stored lists what a program that calculates nothing finds in each formula's cell.
func stored(t *testing.T, data []byte) string {
	t.Helper()
	var found []string
	for _, sheet := range mustParse(t, data).Sheets {
		for row := range sheet.Height() {
			for _, c := range sheet.Row(row) {
				if v := sheet.Value(c); c.Formula != 0 {
					found = append(found, fmt.Sprintf("%s=%s", formula.CellAt(row, int(c.Col)), map[bool]string{true: "none", false: v.String()}[v.Kind == formula.Empty]))
				}
			}
		}
	}
	return strings.Join(found, " ")
}

func TestSetLeavesNoOldResult(t *testing.T) {
	for name, c := range map[string][2]string{
		"a chain":                    {"1|=A1*2→2|=B1+1→3|=7*6→42", "B1=10 C1=11 D1=42"},
		"an unknown function":        {"1|=BESSELJ(A1,1)→0.44|=B1*2→0.88|=BESSELJ(1,1)→0.44", "B1=none C1=none D1=0.44"},
		"a result not reproduced":    {"1|=A1*2→99", "B1=none"},
		"a result reproduced":        {"1|=IFERROR(A1*2,0)→2", "B1=10"},
		"with none stored":           {"1|=IFERROR(A1*2,0)|=A1*2", "B1=10 C1=10"},
		"another type":               {`1|=IF(A1>2," a<b",0)→0|=IF(A1>2,1/0,"x")→x|=IF(A1>2,A1,NA())→#N/A|=IF(A1>2,A1=5,1)→1`, "B1= a<b C1=#DIV/0! D1=5 E1=TRUE"},
		"an address that is spelled": {`1|=INDIRECT("A1")→1`, "B1=5"},
		"a circle":                   {"1|=A1+B1→1", "B1=none"},
	} {
		if got := stored(t, mustSet(t, xlsxtest.Book("S", c[0]).Zip(t), "S!A1", figure("5"))); got != c[1] {
			t.Errorf("%s: the file stores %s, not %s", name, got, c[1])
		}
	}
}

func TestSetReachesPastTheRangeThatSumifNames(t *testing.T) {
	data := mustSet(t, xlsxtest.Book("S", "x|1|=SUMIF(A1:A2,A1,B1)→3\nx|2").Zip(t), "S!B2", figure("5"))
	if got := stored(t, data); got != "C1=6" {
		t.Errorf("the file stores %s", got)
	}
}

func TestSetRestatesOnlyTheSheetsThatItReaches(t *testing.T) {
	before := xlsxtest.Book("S", "1", "T", "=S!A1*2→2", "U", "=7*6→42")
	data := mustSet(t, before.Zip(t), "S!A1", figure("5"))
	after := ooxmltest.Unzip(t, data)
	for name, want := range before.Replace(t, "xl/worksheets/sheet2.xml", "<v>2</v>", "<v>10</v>") {
		if after[name] != want && name != xlsxtest.Sheet1 && name != xlsxtest.Workbook {
			t.Errorf("%s is %s, not %s", name, after[name], want)
		}
	}
}

func TestSetRestatesSharedAndArrayFormulas(t *testing.T) {
	for code, want := range map[string]string{"A1:A2*2": "B1=2 C1=2 B2=10 C2=10", "MUNIT(2)*A2": "B1=2 C1=none B2=10 C2=none"} {
		before := withRows(`<row><c><v>1</v></c><c><f t="shared" ref="B1:B2" si="0">A1*2</f><v>2</v></c><c><f t="array" ref="C1:C2">` + code + `</f><v>2</v></c></row>` +
			`<row><c><v>2</v></c><c><f t="shared" si="0"/><v>4</v></c><c><v>4</v></c></row>`).Zip(t)
		after := mustSet(t, before, "S!A2", figure("5"))
		if got := stored(t, after); got != want {
			t.Errorf("the file stores %s, not %s", got, want)
		}
		if typed := typedChanges(t, before, after); len(typed) != 1 {
			t.Errorf("%s: %v", code, typed)
		}
	}
}

func TestMergeAndTrimLeaveNoOldResult(t *testing.T) {
	const cells = "tea|1\ncake|2\nTotal|=B1+B2→3|=BESSELJ(B1,1)→0.44"
	base := xlsxtest.Book("S", cells).Zip(t)
	ours, theirs := mustSet(t, base, "S!B1", figure("10")), mustSet(t, base, "S!B2", figure("20"))
	// A library has changed both inputs, or inserted a row, and kept the results.
	stale := xlsxtest.Book("S", strings.NewReplacer("|1\n", "|10\n", "|2\n", "|20\n").Replace(cells)).Zip(t)
	inserted := xlsxtest.Book("S", "Costs\n"+strings.NewReplacer("|1\n", "|10\n", "B1", "B2", "B2", "B3").Replace(cells)).Zip(t)
	for want, edit := range map[string][]byte{"B3=30 C3=none": ours, "B4=30 C4=none": inserted} {
		if merged, clashes, err := Editor().Merge(base, edit, theirs); err != nil || clashes != nil || stored(t, merged) != want {
			t.Errorf("want %s, got %v, %v, %s", want, clashes, err, stored(t, merged))
		}
	}
	for _, edit := range [][]byte{stale, mustSet(t, ours, "S!B2", figure("20"))} {
		if trimmed, err := Editor().Trim(base, edit, []string{"S!B2"}); err != nil || stored(t, trimmed) != "B3=12 C3=none" {
			t.Errorf("the trim gives %v, %s", err, stored(t, trimmed))
		}
	}
}

func TestSetRestatesACellThatStandsInAnotherRow(t *testing.T) {
	parts := xlsxtest.Book("S", "1\n=A1*2→2").Replace(t, "xl/worksheets/sheet1.xml", `<c r="A2">`, `<c r="A5">`)
	if got := stored(t, mustSet(t, parts.Zip(t), "S!A1", figure("5"))); got != "A5=10" {
		t.Errorf("the file stores %s", got)
	}
}
