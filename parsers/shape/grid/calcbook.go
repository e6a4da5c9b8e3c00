package grid

import (
	"slices"

	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// FormOf is how a file must hold a formula that is typed on this sheet.
func (s *Sheet) FormOf(f *formula.Formula) calc.Form { return calc.Classify(f, s.Index, names{s.Book}) }

// names are a book's, as the calculator reads them.
type names struct{ book *Book }

func (n names) Name(sheet int, t formula.Token) (calc.Definition, error) {
	s := n.book.Sheets[sheet]
	def, defined := s.LookUp(t)
	switch p, thisRow, ok := s.tableReference(t); {
	case t.Scope().Book != "":
		return calc.Definition{}, &calc.Declined{Reason: "reads another workbook"}
	case defined && def.What == WhatName && t.Kind == formula.Name:
		return calc.Definition{Formula: def.Formulas[0]}, nil
	case ok:
		return calc.Definition{Range: calc.Range{Sheet: p.Sheet.Index, Area: p.Area}, ThisRow: thisRow}, nil
	case t.Kind == formula.Name:
		return calc.Definition{Error: "#NAME?"}, nil
	}
	return calc.Definition{}, &calc.Declined{Reason: "reads a table, or a part of one, that is not there"}
}

// A calcBook is a book as the calculator reads it.
type calcBook struct {
	names
	calculation *Calculation
}

func (b calcBook) Cell(sheet, row, col int) (formula.Value, error) {
	s := b.book.Sheets[sheet]
	i := s.IndexOf(row, col)
	if i < 0 {
		return valueOf(b.calculation.absent(s, row, col))
	}
	if c := s.ByIndex(i); c.Formula == 0 {
		return s.Value(c), nil
	}
	return valueOf(b.calculation.Need(s, row, i))
}

func valueOf(r Result, err error) (formula.Value, error) {
	if err == nil && r.State == Unknown {
		return formula.Value{}, r.Gap
	}
	return r.Value, err
}

func (b calcBook) Formula(sheet, row, col int) *formula.Formula {
	s := b.book.Sheets[sheet]
	return s.Formulas[s.At(row, col).Formula]
}

func (b calcBook) Spill(sheet, row, col int) (formula.Area, bool, error) {
	f := b.Formula(sheet, row, col)
	if f == nil || f.Array != nil && (f.Array.Top != row || f.Array.Left != col) {
		return formula.Area{}, false, nil
	} else if f.Array == nil {
		return formula.CellAt(row, col), true, nil
	}
	spill, err := b.calculation.current(b.book.Sheets[sheet], f)
	switch {
	case err != nil:
		return formula.Area{}, false, err
	case spill == nil:
		return *f.Array, true, nil
	case spill.gap != nil:
		return formula.Area{}, false, spill.gap
	}
	return spill.Area, !spill.Blocked(), nil
}

func (b calcBook) Size(sheet int) (rows, cols int) {
	size := b.calculation.reach.sheets[sheet].size
	return size[Rows], size[Columns]
}

func (b calcBook) Sheets(scope formula.Scope) (first, last int, ok bool) {
	found := b.book.Sheets[0].SheetsOf(scope)
	if found == nil || scope.Sheet == "" {
		return 0, 0, false
	}
	return found[0].Index, found[len(found)-1].Index, true
}

func (b calcBook) SheetCount() int { return len(b.book.Sheets) }
func (b calcBook) Date1904() bool  { return b.book.Date1904 }

func (b calcBook) HasMacros() bool {
	return slices.ContainsFunc(b.book.Features, func(f Feature) bool { return f.What == WhatMacro })
}

func (b calcBook) Hiding(sheet, row int) calc.Hiding {
	s := b.book.Sheets[sheet]
	if !s.Lines[Rows][row].Hidden {
		return calc.Shown
	}
	hiding := calc.HiddenByHand
	for i := range s.Features {
		if f := &s.Features[i]; f.Filters && len(f.Areas) > 0 && f.Areas[0].Top < row && row <= f.Areas[0].Bottom {
			return calc.FilteredOut
		} else if f.Filters {
			hiding = calc.HiddenOrFiltered
		}
	}
	return hiding
}
