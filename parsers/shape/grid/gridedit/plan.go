package gridedit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

// The two versions, as indexes, and the index of a row or column that one lacks.
const (
	Old  = gridmatch.Old
	New  = gridmatch.New
	None = gridmatch.None
)

// A Plan is what is to be spliced into the file of a Book. All its addresses are those of that Book.
type Plan struct {
	Writes []Write
	// Inserted has the rows that go before a row, and Removed those that go. Only a CSV file has either.
	Inserted map[int][][]string
	Removed  map[int]bool
}

// A Write is a new content for one cell.
type Write struct {
	Sheet    *grid.Sheet
	Row, Col int
	// Formula is as a file holds it, without its "=". Value counts only if there is none.
	Formula string
	Value   formula.Value
	// Format is a number format's code, or "" to keep the cell's.
	Format string
	// LinkFrom is where, in an earlier version, the link is that the cell gets back. It has no Sheet if there is none.
	LinkFrom grid.Place
}

// Locator names the cell.
func (w Write) Locator() string { return w.Sheet.Locator(formula.CellAt(w.Row, w.Col)) }

// planWrites plans the setting of cells, which may lie past the last that holds anything.
func planWrites(b *grid.Book, assignments []doc.Assignment) (plan Plan, err error) {
	seen := map[grid.Place]bool{}
	for _, a := range assignments {
		place, _, err := b.ParsePlace(a.Locator)
		switch {
		case err != nil:
			return Plan{}, err
		case place.Whole || !place.Area.Single():
			return Plan{}, doc.BadLocator(a.Locator, place.Sheet.Locator(formula.CellAt(3, 1))+": one cell is set at a time")
		case seen[place]:
			return Plan{}, fmt.Errorf("%s is set twice", place.Locator())
		case b.Dialect == nil && (place.Area.Top >= formula.MaxRows || place.Area.Left >= formula.MaxCols) ||
			place.Area.Top > place.Sheet.Height()+formula.MaxRows || place.Area.Left >= grid.MaxColumns:
			return Plan{}, doc.NoPlace(a.Locator, "it is past the edge of a sheet")
		}
		w := Write{Sheet: place.Sheet, Row: place.Area.Top, Col: place.Area.Left}
		if err := w.setValue(a.Value); err != nil {
			return Plan{}, fmt.Errorf("%s cannot be set: %w", w.Locator(), err)
		}
		seen[place], plan.Writes = true, append(plan.Writes, w)
	}
	return plan, nil
}

func (w *Write) setValue(v doc.Value) (err error) {
	book := w.Sheet.Book
	switch {
	case v.Kind == doc.EmptyValue:
	case v.Kind == doc.NumberValue && book.Dialect != nil && book.Dialect.DecimalComma:
		w.Value = formula.Value{Kind: formula.Text, Str: grid.SwapDecimalMarks(v.Text)}
	case v.Kind == doc.TextValue || book.Dialect != nil:
		w.Value = formula.Value{Kind: formula.Text, Str: v.Text}
	case v.Kind == doc.FormulaValue:
		w.Formula, err = formula.Stored(v.Text)
	case v.Kind == doc.BoolValue:
		w.Value = formula.Value{Kind: formula.Bool, Num: map[bool]float64{true: 1}[v.Text == "TRUE"]}
	case v.Kind == doc.NumberValue:
		if w.Value.Num, err = strconv.ParseFloat(v.Text, 64); err != nil {
			return fmt.Errorf("%s is too large a number", v.Text)
		}
		w.Value.Kind = formula.Number
	default:
		w.Value = (formula.Value{Kind: formula.Number, Num: numfmt.Serial(v.Time, book.Date1904)})
		if w.Value.Num < 1 {
			return errors.New("the date is before the first that the workbook can hold")
		}
		const date, dateAndTime = 14, 22
		if !book.Style(w.Sheet.StyleAt(w.Row, w.Col)).Format.IsDate() {
			w.Format = numfmt.Builtin(map[bool]int{true: date, false: dateAndTime}[w.Value.Num == float64(int(w.Value.Num))])
		}
	}
	return err
}

// Obstacle says why a cell cannot be written by itself, or is "".
func (w Write) Obstacle() string {
	const longest = 32767
	if w.Sheet.Chart {
		return "its sheet holds a chart, and no cells"
	}
	if f := w.Sheet.Formulas[w.Sheet.At(w.Row, w.Col).Formula]; f != nil && f.Array != nil && !f.Array.Single() {
		return "it is a part of the array formula in " + f.Array.String()
	}
	if w.Sheet.Book.Dialect == nil && len([]rune(w.Value.Str)) > longest {
		return fmt.Sprintf("a cell holds up to %d characters", longest)
	}
	for i := range w.Sheet.Features {
		f := &w.Sheet.Features[i]
		if f.What == grid.WhatMerge && len(f.Areas) == 1 && f.Areas[0].Has(w.Row, w.Col) && (w.Row > f.Areas[0].Top || w.Col > f.Areas[0].Left) && (w.Formula != "" || w.Value.Kind != formula.Empty) {
			return fmt.Sprintf("it is merged into %s, which hides it", formula.CellAt(f.Areas[0].Top, f.Areas[0].Left))
		}
	}
	return w.headingObstacle()
}

// TableHeading returns the table whose column a cell names, and that column, or nil.
func (w Write) TableHeading() (*grid.Feature, int) {
	return w.tableColumn(func(f *grid.Feature) bool { return f.Table.Headers > 0 && f.Areas[0].Top == w.Row })
}

// TableTotal is TableHeading for a cell in a table's row of totals.
func (w Write) TableTotal() (*grid.Feature, int) {
	return w.tableColumn(func(f *grid.Feature) bool { return f.Table.Totals > 0 && f.Areas[0].Bottom == w.Row })
}

func (w Write) tableColumn(inRow func(table *grid.Feature) bool) (*grid.Feature, int) {
	for i := range w.Sheet.Features {
		f := &w.Sheet.Features[i]
		if f.Table != nil && len(f.Areas) == 1 && inRow(f) && f.Areas[0].Has(w.Row, w.Col) && w.Col-f.Areas[0].Left < len(f.Table.Columns) {
			return f, w.Col - f.Areas[0].Left
		}
	}
	return nil, 0
}

func (w Write) headingObstacle() string {
	table, col := w.TableHeading()
	if table == nil || table.Table.Columns[col] == w.Value.Str {
		return ""
	}
	if i := table.Table.ColumnIndex(w.Value.Str); w.Value.Kind != formula.Text || i >= 0 && i != col {
		return "it heads a column of the table " + table.Name + ", and so must be a text that no other heading has"
	}
	for _, s := range w.Sheet.Book.Sheets {
		formulas := slices.Clone(s.Formulas[1:])
		for _, f := range slices.Concat(s.Features, s.Book.Features) {
			formulas = append(formulas, f.Formulas...)
		}
		for _, f := range formulas {
			for _, t := range f.Names {
				if def, _ := s.LookUp(t); def.Feature == table && slices.ContainsFunc(formula.TableItems(t.Text), func(item string) bool { return table.Table.ColumnIndex(item) == col }) {
					return "formulas know a column of the table " + table.Name + " by this heading"
				}
			}
		}
	}
	return ""
}

func (p *Plan) insert(before int, texts []string) {
	if p.Inserted == nil {
		p.Inserted = map[int][][]string{}
	}
	p.Inserted[before] = append(p.Inserted[before], texts)
}

func (p *Plan) remove(row int) {
	if p.Removed == nil {
		p.Removed = map[int]bool{}
	}
	p.Removed[row] = true
}

// AlreadyThere reports whether a cell already has what is to be written.
func (w Write) AlreadyThere() bool {
	c := w.Sheet.At(w.Row, w.Col)
	if w.Format != "" && w.Format != w.Sheet.FormatAt(w.Row, w.Col).Code {
		return false
	}
	if f := w.Sheet.Formulas[c.Formula]; f != nil || w.Formula != "" {
		return w.Formula != "" && formula.Parse(w.Formula, w.Row, w.Col).Like(f)
	}
	return w.Sheet.Value(c).Equal(w.Value) || c.Empty() && w.Value == formula.Value{Kind: formula.Text}
}
