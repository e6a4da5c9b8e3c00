package griddiff_test

import (
	"context"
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

// A trial is one formula worked out from the stored results of what it reads.
type trial struct {
	Locator, Formula string
	Stored           formula.Value
	Answer           calc.Answer
	Declined         bool
}

// trials works out every formula of a book that has a stored result.
func trials(b *grid.Book) (all []trial) {
	run := grid.NewCalculation(grid.NewBudget(context.Background(), math.MaxInt)).Missing(b)
	for _, s := range b.Sheets {
		for row := range s.Height() {
			for _, c := range s.Row(row) {
				if c.Formula != 0 && c.Content != grid.Nothing {
					answer, ok := run.Evaluate(s, row, c)
					all = append(all, trial{s.Locator(formula.CellAt(row, int(c.Col))), s.Typed(row, c), s.Value(c), answer, !ok})
				}
			}
		}
	}
	return all
}

func TestNoFormulaOfTheCorpusIsWorkedOutWrong(t *testing.T) {
	var worked, declined int
	used := map[string]int{}
	for name, data := range realWorkbooks(t) {
		for _, trial := range trials(parse(t, data)) {
			got, want := trial.Answer.Value, trial.Stored
			switch {
			case trial.Declined:
				declined++
			case got.Kind != want.Kind || got.Str != want.Str || math.Abs(got.Num-want.Num) > 1e-12*math.Abs(want.Num):
				t.Errorf("%s %s: %s gives %q, and the file stores %q", name, trial.Locator, trial.Formula, got, want)
			default:
				worked++
				for token := range formula.Tokens(trial.Formula) {
					if token.Kind == formula.Function {
						used[formula.FunctionName(token.Text)]++
					}
				}
			}
		}
	}
	t.Logf("%d formula cells were worked out, and %d declined", worked, declined)
	if worked < 4*declined {
		t.Errorf("only %d of %d formula cells were worked out", worked, worked+declined)
	}
	for _, name := range calc.ProvenFunctions() {
		if used[name] == 0 {
			t.Errorf("%s is listed as proven, but no formula of the corpus proves it", name)
		}
	}
}

func realPair(t *testing.T, name string) *griddiff.Diff {
	t.Helper()
	return griddiff.Compare(parse(t, corpus.Read(t, "pairs", name, "before.xlsx")), parse(t, corpus.Read(t, "pairs", name, "after.xlsx")))
}

func TestRealPairsRaiseNoFalseFlag(t *testing.T) {
	expect(t, realPair(t, "xlsx-resaved-by-excel"))
	expect(t, realPair(t, "xlsx-typo"), "change cell Sheet1!A2: celcius → celsius") //nolint:misspell // It is the typo.
	expect(t, realPair(t, "xlsx-cells"), "add cell Sheet1!A2: → a2", "remove cell Sheet1!B2: b2 →", "change cell Sheet1!C3: c3 → c33")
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
