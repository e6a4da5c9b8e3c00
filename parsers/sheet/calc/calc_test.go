package calc_test

import (
	"math"
	"strings"
	"testing"

	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// sheet has texts in A1:A4, numbers in B1:B4, and the date 31 January 2024 in C1.
type sheet struct{}

func (sheet) Cell(_, row, col int) (formula.Value, bool) {
	switch {
	case row < 4 && col == 0:
		return formula.Value{Kind: formula.Text, Str: [...]string{"east", "north", "North", "west"}[row]}, true
	case row < 4 && col == 1:
		return formula.Value{Kind: formula.Number, Num: float64(10 * (row + 1))}, true
	case row == 0 && col == 2:
		return formula.Value{Kind: formula.Number, Num: 45322}, true
	}
	return formula.Value{}, col != 25
}
func (sheet) Size(int) (rows, cols int) { return 4, 26 }
func (sheet) Sheets(_ int, scope formula.Scope) (first, last int, ok bool) {
	return 0, 0, scope == formula.Scope{}
}
func (sheet) Name(int, int, formula.Token) (*formula.Formula, calc.Range, bool) {
	return nil, calc.Range{}, false
}
func (sheet) Subtotalled(_, row, _ int) (nested, hidden bool) { return row == 3, false }
func (sheet) Date1904() bool                                  { return false }

func evaluate(code string) (calc.Answer, bool) {
	left := 1 << 20
	c := calc.Calculator{Spend: func(steps int) bool { left -= steps; return left > 0 }}
	return c.Evaluate(sheet{}, formula.Parse(code, 9, 9), 0, 9, 9)
}

const results = `
-2^2 → 4
1+2*3-4/8 → 6.5
50%*B1 → 5
0.1+0.2-0.3 → 0
0.1+0.2=0.3 → TRUE
"a"&1.5&TRUE → a1.5TRUE
"3"+D1 → 3
"x"+1 → #VALUE!
1/D1 → #DIV/0!
ROUND(2.675,2) → 2.68
ROUND(-1250,-2) → -1300
MOD(-3,2) → 1
SUM(A:B,1) → 101
AVERAGE(D1:D4) → #DIV/0!
IF(B1>5,"big",1/0) → big
IFERROR(1/0,"none") → none
_xlfn.IFS(B1>10,1,B1>5,2) → 2
_xlfn.IFNA(MATCH("south",A1:A4,0),0) → 0
SUMIF(A1:A4,"n*",B1:B4) → 50
SUMIFS(B1:B4,A1:A4,"<>east",B1:B4,"<40") → 50
COUNTIFS(A1:A9,"<>west") → 8
AVERAGEIF(B1:B4,">10") → 30
_xlfn.MAXIFS(B1:B4,A1:A4,"north") → 30
SUMPRODUCT((A1:A4="north")*B1:B4) → 50
SUBTOTAL(9,B1:B4) → 60
VLOOKUP("NORTH",A1:B4,2,FALSE) → 20
VLOOKUP(35,B1:B4,1) → 30
INDEX(A1:B4,MATCH(40,B1:B4,0),1) → west
_xlfn.XLOOKUP("west",A1:A4,B1:B4) → 40
SUM(B1:INDEX(B1:B4,2),OFFSET(B1,2,0,2),INDIRECT("B"&1)) → 110
EOMONTH(C1,1) → 45351
EDATE(C1,13) → 45716
_xlfn.DAYS(DATE(2024,14,1),C1) → 367
_xlfn.CONCAT(A1:B1,"!") → east10!
ROUND(PMT(0.05/12,360,-200000),2) → 1073.64
ROUND(IRR({-100,110}),6) → 0.1
ROUND(NPV(0.1,110,121),6) → 200`

func TestResults(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(results)) {
		code, want, _ := strings.Cut(strings.TrimSpace(line), " → ")
		if got, ok := evaluate(code); !ok || got.String() != want {
			t.Errorf("%s gives %q (%t), not %s", code, got.Value, ok, want)
		}
	}
}

func TestWhatIsNotCertainIsDeclined(t *testing.T) {
	for _, code := range []string{`"1/2/2024"+1`, `"1,5"*2`, "NOW()", "Z1+1", "SUM(Y1:Z1)", "[1]S!A1", "Other!A1", "Rate", "NOSUCH(1)", "SUM(", "1 2",
		`XLOOKUP("west",A1:A4,B1:B4)`, "SUM(B1:B4*2)", "MATCH(2,{3,1,2})", `"é"<"f"`, `COUNTIF(A1:A4,"1 Jan")`, strings.Repeat("(", 9000)} {
		if got, ok := evaluate(code); ok {
			t.Errorf("%.40s gives %q", code, got.Value)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for line := range strings.Lines(results) {
		code, _, _ := strings.Cut(line, " → ")
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if got, ok := evaluate(code); ok && (got.Kind == formula.Empty || math.IsNaN(got.Num) || math.IsInf(got.Num, 0)) {
			t.Errorf("%s gives %+v, which no cell can hold", code, got)
		}
	})
}
