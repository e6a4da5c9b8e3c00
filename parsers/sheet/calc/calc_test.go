package calc_test

import (
	"fmt"
	"html"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

const stock = `region|item|qty|price|day
east|nut|10|2.5|45322|=C2*D2
north|bolt|20|1.25|45351|=SUBTOTAL(9,C2:C3)
North|hut|30|4|45366|5
west|cog|40|3|45473
west|pin|50|7.5|45580
north|cap|30|2|45657`

const definedNames = `<definedNames><definedName name="Rate">S!$D$2</definedName><definedName name="Qty">S!$C$2:$C$7</definedName>
<definedName name="Factorial">_xlfn.LAMBDA(_xlpm.n,IF(_xlpm.n=0,1,_xlpm.n*Factorial(_xlpm.n-1)))</definedName>
<definedName name="Endless">_xlfn.LAMBDA(_xlpm.n,Endless(_xlpm.n+1))</definedName></definedNames>`

// The cell of the formula under test, Z20.
const row, col = 19, 25

// bookWith has the table Stock on its sheet S, 100 and 200 on its sheets T and U, and a formula as a file holds it.
func bookWith(t testing.TB, code string, form calc.Form) *grid.Book {
	t.Helper()
	cell := fmt.Sprintf([...]string{calc.Plain: `<c r="Z20"><f>%s</f></c>`, calc.Array: `<c r="Z20"><f t="array" ref="Z20">%s</f></c>`,
		calc.Spill: `<c r="Z20" cm="1"><f t="array" ref="Z20">%s</f></c>`}[form], html.EscapeString(code))
	parts := xlsxtest.Book("S", stock, "T", "100", "U", "200").Replace(t, xlsxtest.Workbook, "</sheets>", "</sheets>"+definedNames).
		Replace(t, "xl/worksheets/sheet1.xml", "</sheetData>", `<row r="20">`+cell+`</row></sheetData><tableParts><tablePart r:id="rId1"/></tableParts>`)
	parts["xl/worksheets/_rels/sheet1.xml.rels"] = xlsxtest.Rels("table", "../tables/table1.xml")
	parts["xl/tables/table1.xml"] = `<table xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" id="1" name="Stock" displayName="Stock" ref="A1:E7"><tableColumns>
<tableColumn id="1" name="region"/><tableColumn id="2" name="item"/><tableColumn id="3" name="qty"/><tableColumn id="4" name="price"/><tableColumn id="5" name="day"/></tableColumns></table>`
	return parse(t, parts.Zip(t))
}

// formOf is how a typed formula is stored.
func formOf(t testing.TB, typed string) (string, calc.Form) {
	t.Helper()
	code, err := formula.Stored(typed)
	if err != nil {
		t.Fatalf("%s: %v", typed, err)
	}
	return code, bookWith(t, "0", calc.Plain).Sheets[0].FormOf(formula.Parse(code, row, col))
}

// resultOf spells all that a formula gives, with its numbers at 12 digits.
func resultOf(t testing.TB, code string, form calc.Form) string {
	t.Helper()
	book := bookWith(t, code, form)
	c, s := book.Missing(calc.NewBudget(grid.FullSteps)), book.Sheets[0]
	spell := func(r grid.Result) string {
		if r.State == grid.Unknown {
			return "declined: " + r.Gap.Reason
		} else if r.Kind == formula.Number {
			return strconv.FormatFloat(r.Num, 'g', 12, 64)
		}
		return r.String()
	}
	if len(c.Results.Spills) == 0 {
		return spell(c.Work(s, row, s.IndexOf(row, col)))
	}
	spill := c.Results.Spills[0]
	var rows []string
	for r := row; r <= spill.Area.Bottom; r++ {
		var values []string
		for k := col; k <= spill.Area.Right; k++ {
			values = append(values, spell(spill.At(r, k)))
		}
		rows = append(rows, strings.Join(values, ","))
	}
	return strings.Join(rows, ";")
}

// examples are the formulas in testdata, each with its result.
func examples(t testing.TB) (all [][2]string) {
	t.Helper()
	for _, name := range []string{"classic.txt", "newer.txt"} {
		data, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if typed, want, ok := strings.Cut(strings.TrimSpace(line), " → "); ok {
				all = append(all, [2]string{typed, want})
			}
		}
	}
	return all
}

func TestResults(t *testing.T) {
	for _, example := range examples(t) {
		typed, want := example[0], example[1]
		code, form := formOf(t, typed)
		got := resultOf(t, code, form)
		x, _ := strconv.ParseFloat(got, 64)
		y, _ := strconv.ParseFloat(want, 64)
		reason, declined := strings.CutPrefix(want, "declined: ")
		if got != want && math.Abs(x-y) >= 1e-9*math.Abs(y) && (!declined || !strings.HasPrefix(got, "declined: ") || !strings.Contains(got, reason)) {
			t.Errorf("%s gives %s, not %s", typed, got, want)
		}
		// The form that Classify picks must give what the formula gives when it is typed into Excel.
		if form != calc.Spill && !declined {
			if spilled := resultOf(t, code, calc.Spill); spilled != got {
				t.Errorf("%s gives %s in the form %d, and %s if it may spill", typed, got, form, spilled)
			}
		}
	}
}

func TestEveryFunctionIsExcelsAndHasAnExample(t *testing.T) {
	used := map[string]bool{}
	for _, example := range examples(t) {
		code, _ := formula.Stored(example[0])
		for token := range formula.Tokens(code) {
			used[formula.FunctionName(token.Text)] = used[formula.FunctionName(token.Text)] || token.Kind == formula.Function
		}
	}
	for _, name := range calc.Functions() {
		if _, known := formula.SignatureOf(name); !known || !used[name] {
			t.Errorf("%s: Excel has it: %t; it has an example: %t", name, known, used[name])
		}
	}
	t.Log(len(calc.Functions()), "functions")
}

func TestAPlainFormulaTakesTheCellInItsOwnRowOrColumn(t *testing.T) {
	for code, want := range map[string]string{
		"ROW(C:C)+ROWS(C:C)*0":            "1",
		"ISBLANK(C:C)":                    "TRUE",
		"SUM(C2:C7*2)":                    "#VALUE!",
		"SUM(C:C+1)":                      "1",
		"SUM({1,2}*3)":                    "9",
		"{4,5}":                           "4",
		"_xlfn._xlws.SORT(C2:C7*-1)":      "-50",
		"SUMPRODUCT(IF(C2:C7>20,1,0))":    "declined: gives IF an array outside an array formula, for which Excel's answer is not certain",
		`XLOOKUP("west",A2:A7,C2:C7)`:     "#NAME?",
		"SUMM(C2:C7)":                     "#NAME?",
		"Nothing+1":                       "#NAME?",
		"_xll.Quote(A2)":                  "declined: uses a function of an add-in, or one that Docket does not know",
		"ROUND(1)":                        "declined: gives ROUND too few or too many arguments",
		"SUM(":                            "declined: is not a formula that Docket can read",
		strings.Repeat("(", 9000):         "declined: is not a formula that Docket can read",
		strings.Repeat("1+", 4000) + "C2": "4010",
	} {
		if got := resultOf(t, code, calc.Plain); got != want {
			t.Errorf("%.40s gives %s, not %s", code, got, want)
		}
	}
}

func TestAFormulaIsAnArrayOnlyIfItNeedsToBe(t *testing.T) {
	for form, all := range map[calc.Form][]string{
		calc.Plain: {"C2*D2", "SUM(C2:C7)", "SUMPRODUCT((A2:A7=A2)*C2:C7)", "INDEX(C2:C7,MATCH(B2,B2:B7,0))", "VLOOKUP(A2,A:C,3,0)", "XLOOKUP(A2,A:A,C:C)", "Rate*2",
			"SUM(Qty)", "SUM(Stock[qty])", "Stock[[#This Row],[qty]]*2", "IF(C2>1,SUM(C:C),0)", "SUM(OFFSET(C2,0,0,3))", "ROW()", "LET(x,C2,x*2)", "SUM(T:U!A1)"},
		calc.Array: {"SUM(C2:C7*D2:D7)", "MAX(IF(A2:A7=A2,C2:C7))", "MATCH(1,(A2:A7=A2)*1,0)", "SUMPRODUCT(IF(C2:C7>1,1))", "SUM(LEN(Stock[item]))", "SUM(ROW(C2:C7))"},
		calc.Spill: {"C2:C7", "Qty*2", "UNIQUE(A2:A7)", "IF(C2:C7>1,1)", "SUMIF(A:A,A2:A3,C:C)", "XLOOKUP(A2,A:A,B:C)", "INDEX(A2:C7,0,1)", "F2#", "LET(x,C2:C7,x)"},
	} {
		for _, typed := range all {
			if _, got := formOf(t, typed); got != form {
				t.Errorf("%s has the form %d, not %d", typed, got, form)
			}
		}
	}
}

// wantSound fails if a formula makes the calculator panic, or gives what no cell can hold.
func wantSound(t *testing.T, book *grid.Book, code string) {
	s := book.Sheets[0]
	for _, array := range []*formula.Area{nil, new(formula.CellAt(row, col))} {
		cell := s.At(row, col)
		s.Formulas[cell.Formula] = formula.Parse(code, row, col)
		s.Formulas[cell.Formula].Array = array
		s.FormOf(s.Formulas[cell.Formula])
		got := book.Missing(calc.NewBudget(1<<16)).Work(s, row, s.IndexOf(row, col))
		if got.State == grid.Unknown && strings.Contains(got.Gap.Reason, "calculator fail") || got.State != grid.Unknown && got.Kind == formula.Empty || math.IsNaN(got.Num) || math.IsInf(got.Num, 0) {
			t.Errorf("%s gives %+v %v", code, got.Value, got.Gap)
		}
	}
}

func TestNoArgumentsMakeAFunctionPanic(t *testing.T) {
	odd := []string{"", "0", "1", "2", "-1", "0.5", "45400", "47000", "1E+300", "-1E+300", `""`, `"a"`, "TRUE", "#N/A", "G1", "A2", "C2:C7", "A1:E7", "G1:H2", "(C2,D3)", "T:U!A1",
		"{1,2}", `{-1;"a"}`, "_xlfn.LAMBDA(_xlpm.x,_xlpm.x)"}
	book, random := bookWith(t, "1+0", calc.Plain), rand.New(rand.NewPCG(1, 2))
	for _, name := range calc.Functions() {
		signature, _ := formula.SignatureOf(name)
		for range 60 {
			args := make([]string, signature.Min+random.IntN(min(signature.Max-signature.Min, 4)+1))
			// Every other call has mostly small numbers, so that it gets past the first tests.
			for i, few := 0, random.IntN(2) == 0; i < len(args); i++ {
				if args[i] = odd[random.IntN(len(odd))]; few && random.IntN(4) > 0 {
					args[i] = odd[1+random.IntN(7)]
				}
			}
			wantSound(t, book, signature.Prefix+name+"("+strings.Join(args, ",")+")")
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, example := range examples(f) {
		code, _ := formula.Stored(example[0])
		f.Add(code)
	}
	book := bookWith(f, "2+0", calc.Plain)
	f.Fuzz(func(t *testing.T, code string) { wantSound(t, book, code) })
}
