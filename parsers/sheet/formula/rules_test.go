package formula_test

import (
	"testing"

	"docket/parsers/sheet/formula"
)

func TestAnAreaIsReadInAnySpelling(t *testing.T) {
	for text, want := range map[string]formula.Area{
		"b4": formula.CellAt(3, 1), "$B$4:D9": {Top: 3, Left: 1, Bottom: 8, Right: 3}, "D9:B4": {Top: 3, Left: 1, Bottom: 8, Right: 3},
		"AA1": formula.CellAt(0, 26), "B:D": {Left: 1, Bottom: formula.MaxRows - 1, Right: 3},
	} {
		if got, ok := formula.ParseArea(text); !ok || got != want {
			t.Errorf("%s is %+v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "B", "4", "B0", "B4:", "B4 "} {
		if got, ok := formula.ParseArea(text); ok {
			t.Errorf("%q is taken for %v", text, got)
		}
	}
}

func TestASheetsNameIsQuotedWhereItMustBe(t *testing.T) {
	for name, quoted := range map[string]string{"Costs": "Costs", "Last year": "'Last year'", "Ann's": "'Ann''s'"} {
		if got := formula.QuoteSheet(name); got != quoted || formula.UnquoteSheet(got) != name {
			t.Errorf("%s is quoted as %s", name, got)
		}
	}
}

func TestTraitsSayWhatAFormulaDoesBesideReadingCells(t *testing.T) {
	for code, want := range map[string]formula.Traits{
		"NOW()": formula.Volatile, `INDIRECT("A1")`: formula.Indirect, "[1]Sheet1!A1": formula.External,
		"ROW()": formula.Positional, "SUBTOTAL(9,A1:A9)": formula.Filtered, "#REF!+1": formula.Broken,
	} {
		if got := formula.Parse(code, 0, 0).Traits; got&want == 0 {
			t.Errorf("%s has the traits %b", code, got)
		}
	}
	if f := formula.Parse(`"NOW() A1"&B2`, 0, 0); f.Traits != 0 || len(f.Refs) != 1 {
		t.Errorf("a text is read as code: %+v", f)
	}
}

func TestNumbersAreEqualAtFifteenDigits(t *testing.T) {
	tenth := 0.1
	if !formula.SameNumber(tenth+0.2, 0.3) || formula.SameNumber(1.00000000000001, 1) {
		t.Error("the 16th digit counts, or the 15th does not")
	}
}
