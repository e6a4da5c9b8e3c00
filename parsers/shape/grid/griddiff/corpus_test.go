package griddiff_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
	"docket/testdata/corpus"
)

// realWorkbooks returns every workbook of the corpus that opens, by its path.
func realWorkbooks(t *testing.T) map[string][]byte {
	t.Helper()
	singles, _ := filepath.Glob(corpus.Path(t, "xlsx", "*"))
	paired, _ := filepath.Glob(corpus.Path(t, "pairs", "xlsx-*", "*"))
	books := map[string][]byte{}
	for _, path := range append(singles, paired...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if filepath.Base(path) != "password.xlsx" {
			books[filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))] = data
		}
	}
	return books
}

func TestNoFormulaOfTheCorpusIsWorkedOutWrong(t *testing.T) {
	var worked, declined int
	for name, data := range realWorkbooks(t) {
		book := parse(t, data)
		calculation := book.Missing(calc.NewBudget(grid.FullSteps))
		for _, s := range book.Sheets {
			for row, c := range s.FormulaCells() {
				switch got, want := calculation.Again(s, row, c), s.Value(c); {
				case c.Content == grid.Nothing:
				case got.State == grid.Unknown:
					declined++
				case got.Kind != want.Kind || got.Str != want.Str || math.Abs(got.Num-want.Num) > 1e-12*math.Abs(want.Num):
					t.Errorf("%s %s: %s gives %q, and the file stores %q", name, s.Locator(formula.CellAt(row, int(c.Col))), s.Typed(row, c), got.Value, want)
				default:
					worked++
				}
			}
		}
	}
	t.Logf("%d formula cells were worked out, and %d declined", worked, declined)
	if worked < 9*declined {
		t.Errorf("only %d of %d formula cells were worked out", worked, worked+declined)
	}
}

func realPair(t *testing.T, name string) *griddiff.Diff {
	t.Helper()
	return griddiff.Compare(parse(t, corpus.Read(t, "pairs", name, "before.xlsx")), parse(t, corpus.Read(t, "pairs", name, "after.xlsx")))
}

func TestRealPairsRaiseNoFalseFlag(t *testing.T) {
	expect(t, realPair(t, "xlsx-resaved-by-excel"))
	expect(t, realPair(t, "xlsx-typo"), "change cell Sheet1!A2: celcius → celsius") //nolint:misspell // It is the typo.
	expect(t, realPair(t, "xlsx-cells"), "change property : 2013-12-11 14:13 → 2013-12-11 14:15", "add cell Sheet1!A2: → a2", "remove cell Sheet1!B2: b2 →", "change cell Sheet1!C3: c3 → c33")
}

func TestRowsInsertedInARealModelReadAsFewChanges(t *testing.T) {
	found := changes(realPair(t, "xlsx-rows-inserted"))
	t.Log(len(found), "changes")
	if len(found) >= 490 || !slices.ContainsFunc(found, func(c doc.Change) bool { return c.What == griddiff.WhatRow && c.Op == doc.OpAdd }) {
		t.Errorf("%d changes; want under 490, with added rows among them", len(found))
	}
}

func TestARealWorkbookDoesNotDifferFromItsCopy(t *testing.T) {
	for name, data := range realWorkbooks(t) {
		d := griddiff.Compare(parse(t, data), parse(t, ooxmltest.Unzip(t, data).Zip(t)))
		if found := changes(d); len(found)+len(d.Unseen()) > 0 {
			t.Errorf("%s: %v %v", name, found, d.Unseen())
		}
	}
}
