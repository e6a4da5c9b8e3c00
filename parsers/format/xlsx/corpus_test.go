package xlsx

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
	"docket/testdata/corpus"
)

func TestEveryFactOfTheCorpusIsReadAtItsPlace(t *testing.T) {
	for _, entry := range corpus.Expected(t, "xlsx") {
		book, err := Parse(corpus.Read(t, entry.File))
		if !entry.Opens && errors.Is(err, doc.ErrEncrypted) {
			continue
		} else if err != nil || !entry.Opens {
			t.Fatalf("%s: %v", entry.File, err)
		}
		for _, fact := range entry.Facts {
			selection, err := book.Select(fact.Where)
			if err != nil {
				t.Fatalf("%s: %v", entry.File, err)
			}
			text := ""
			for record := range selection.Records {
				text += record.Text
			}
			if !strings.Contains(text, fact.Text) {
				t.Errorf("%s#%s reads %q, without %q", entry.File, fact.Where, text, fact.Text)
			}
		}
	}
}

func TestItAgreesWithExcelizeCellForCell(t *testing.T) {
	compared := 0
	for _, entry := range corpus.Expected(t, "xlsx") {
		if !entry.Opens {
			continue
		}
		data := corpus.Read(t, entry.File)
		book, err := Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		oracle, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{RawCellValue: true})
		if err != nil {
			t.Fatalf("%s: %v", entry.File, err)
		}
		for _, sheet := range book.Sheets {
			if !sheet.Chart {
				compared += agree(t, entry.File, oracle, sheet)
			}
		}
	}
	t.Log(compared, "cells agree")
}

func agree(t *testing.T, file string, oracle *excelize.File, sheet *grid.Sheet) (compared int) {
	t.Helper()
	rows, err := oracle.GetRows(sheet.Name)
	if err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	formulas := 0
	for row := range max(len(rows), sheet.Height()) {
		var theirs []string
		if row < len(rows) {
			theirs = rows[row]
		}
		for col := range max(len(theirs), sheet.Width()) {
			c, want, at := sheet.At(row, col), "", formula.CellAt(row, col).String()
			if col < len(theirs) {
				want = theirs[col]
			}
			v := sheet.Value(c)
			x, err := strconv.ParseFloat(want, 64)
			if numeric := v.Kind == formula.Number || v.Kind == formula.Bool; numeric && (err != nil || x != v.Num) || !numeric && v.Str != want {
				t.Errorf("%s %s!%s is %q, and %q to excelize", file, sheet.Name, at, v, want)
			}
			if !c.Empty() {
				compared++
			}
			// Excelize searches the sheet for each formula, so only so many are asked for.
			if f := sheet.Formulas[c.Formula]; f != nil && f.Array == nil && formulas < 150 {
				formulas++
				if want, _ := oracle.GetCellFormula(sheet.Name, at); string(f.Append(nil, row, col)) != want && !sameCode(f, row, col, want) {
					t.Errorf("%s %s!%s has %s, and %s to excelize", file, sheet.Name, at, f.Text(row, col), want)
				}
			}
		}
	}
	return compared
}

// sameCode allows for the spaces and quotation marks that excelize drops from a shared formula.
func sameCode(f *formula.Formula, row, col int, code string) bool {
	return formula.Parse(string(f.Append(nil, row, col)), row, col).Like(formula.Parse(code, row, col))
}
