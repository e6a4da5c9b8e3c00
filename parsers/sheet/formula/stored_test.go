package formula_test

import (
	"strings"
	"testing"

	"docket/parsers/sheet/formula"
)

func TestATypedFormulaIsStoredAsExcelNeeds(t *testing.T) {
	inSales := formula.Context{Table: "Sales"}
	for typed, want := range map[string]string{
		"=ifs(a1>0, 1)":                      "_xlfn.IFS(A1>0, 1)",
		"=SORT(filter(A:A,B:B))":             "_xlfn._xlws.SORT(_xlfn._xlws.FILTER(A:A,B:B))",
		"=_xlfn.SORT(A:A)":                   "_xlfn._xlws.SORT(A:A)",
		"=F.INV.RT(1,2,3)+WORKDAY.INTL(1,2)": "_xlfn.F.INV.RT(1,2,3)+WORKDAY.INTL(1,2)",
		"=LET(x,x+1,sum,2,SUM(X,sum))+x":     "_xlfn.LET(_xlpm.x,x+1,_xlpm.sum,2,SUM(_xlpm.X,_xlpm.sum))+x",
		"=LET(f,LAMBDA(a,[b],a+b),f(1))":     "_xlfn.LET(_xlpm.f,_xlfn.LAMBDA(_xlpm.a,_xlop.b,_xlpm.a+_xlpm.b),_xlpm.f(1))",
		"=BYROW(A1:B2,sum)":                  "_xlfn.BYROW(A1:B2,_xleta.SUM)",
		"=SUM(Data!e2#)*@A:A+@B2#":           "SUM(_xlfn.ANCHORARRAY(Data!E2))*_xlfn.SINGLE(A:A)+_xlfn.SINGLE(_xlfn.ANCHORARRAY(B2))",
		"=[@Net]*T[@[Unit price]]+[Tax]":     "Sales[[#This Row],[Net]]*T[[#This Row],[Unit price]]+Sales[Tax]",
		"=Q1!A1+2024!A1#+Jan:Dec!A1":         "'Q1'!A1+_xlfn.ANCHORARRAY('2024'!A1)+Jan:Dec!A1",
		`="IFS(@"&T[[#Totals],[a]:[b]]`:      `"IFS(@"&T[[#Totals],[a]:[b]]`,
	} {
		got, err := inSales.Stored(typed)
		if got != want || err != nil {
			t.Errorf("%s is stored as %s, %v", typed, got, err)
		}
		if again, err := inSales.Stored(formula.Parse(want, 0, 0).Text(0, 0)); again != want || inSales.Defect(want) != "" {
			t.Errorf("%s, shown and typed again, is %s, %v", want, again, err)
		}
	}
}

func TestAFormulaThatExcelRefusesIsRefusedWithThePlace(t *testing.T) {
	for typed, why := range map[string]string{
		"=":                                    "from 1 to",
		"=1+SUM(A1":                            "a ) is missing (at character 4: SUM(A1)",
		"=A1+":                                 "ends early",
		"=A1)":                                 "too many, or too soon (at character 4",
		"=SUM(1;2)":                            "not semicolons (at character 7",
		`="open`:                               "never closes",
		`="é"&1 2`:                             "needs an operator before 2 (at character 8",
		"=MAX(A1)(2)":                          "needs an operator before ( (at character 9",
		"=SUM(A1) B2":                          "needs an operator",
		"=12,500.5":                            "comma outside",
		"={1,2;3}":                             "differ in length",
		"={1+1}":                               "only numbers",
		"=1+MID(A1,2)":                         "gives MID 2 arguments, and it takes 3 (at character 4",
		"=TODAY(1)":                            "1 argument, and it takes 0",
		"=SUMIFS(A:A,B:B,1,C:C)":               "3, 5, 7 and so on",
		"=COUNTIF(YEAR(A:A),2024)":             "must give COUNTIF cells as argument 1",
		"=LET(x1,1,x1)":                        "x1 is the address of cells",
		"=LET(x,1,X,2,x)":                      "same name twice",
		"=LAMBDA(1,2)":                         "needs a name",
		"=[@Amount]":                           "outside a table",
		"=T[[a],[b]]":                          "needs a table's cells",
		"=T[#Bottom]":                          "needs a table's cells",
		"=R2C3":                                "neither a cell",
		"=A1:B2#":                              "only after one cell",
		"=#OOPS!":                              "not one of Excel's errors",
		"=1e308":                               "too large",
		"=MATCH(4111111111111112,A:A)":         "put it in quotes",
		`="` + strings.Repeat("😀", 128) + `"`:  "more than 255",
		"=" + strings.Repeat("1+", 4096) + "1": "8,192",
		"=SUM(" + strings.Repeat("1,", 255) + "1)":                     "from 1 to 255",
		"=" + strings.Repeat("N(", 65) + "1" + strings.Repeat(")", 65): "more than 64",
	} {
		if _, err := formula.Stored(typed); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%.40s: got %v", typed, err)
		}
	}
}

func TestWhatAFileMisspellsIsADefect(t *testing.T) {
	for stored, want := range map[string]string{
		"xlookup(1,A:A,B:B)": "only as _xlfn.XLOOKUP", "_xlfn.LET(x,1,x)": "only as _xlpm.x", "SUM(A1#)": "ANCHORARRAY", "T[@a]": "T[[#This Row],[a]]", "ROUND(1)": "takes 2",
	} {
		if got := (formula.Context{}).Defect(stored); !strings.Contains(got, want) {
			t.Errorf("%s: %q", stored, got)
		}
	}
}

func TestAFormulaIsShownAsItIsTyped(t *testing.T) {
	const typed = "=LAMBDA(a,[b],SUM(E2#)*@A:A+@(A1:B1 B:B))(BYROW(C:D,MAX))"
	if stored, err := formula.Stored(typed); formula.Parse(stored, 0, 0).Text(0, 0) != typed {
		t.Error(formula.Parse(stored, 0, 0).Text(0, 0), err)
	}
}

func TestAFileMayLeaveOutATablesNameAndAColumnsBrackets(t *testing.T) {
	const loose = "[[#This Row],Net]*T[[#This Row], Tax]"
	inSales := formula.Context{Table: "Sales"}
	if got, err := inSales.Stored(loose); got != "Sales[[#This Row],[Net]]*T[[#This Row],[Tax]]" || inSales.Defect(loose) != "" {
		t.Error(got, err, inSales.Defect(loose))
	}
	if got := strings.Join(formula.TableItems("T[[#This Row], Net]"), "|"); got != "#This Row|Net" {
		t.Error(got)
	}
}

func TestASlipInAFunctionsNameIsRecognised(t *testing.T) {
	for word, want := range map[string]string{"SUMM": "SUM", "VLOKUP": "VLOOKUP", "AVERGAE": "AVERAGE", "PROFIT": ""} {
		if got := formula.NearestFunction(word); got != want {
			t.Errorf("%s is near %s", word, got)
		}
	}
}

func FuzzStored(f *testing.F) {
	f.Add(`LET(f,LAMBDA(a,[b],@a),f(Q1!a1#))&T[@[x]:[y]]&_xlfn.SINGLE()`)
	f.Fuzz(func(t *testing.T, typed string) {
		formula.Parse(typed, 0, 0).Text(0, 0)
		if stored, err := formula.Stored(typed); err == nil {
			if _, err := formula.ParseTree(stored); err != nil {
				t.Errorf("%q is stored as %q: %v", typed, stored, err)
			}
		}
	})
}
