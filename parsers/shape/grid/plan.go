package grid

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"docket/parsers/doc"
	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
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
	Sheet    *Sheet
	Row, Col int
	// Formula is as a file holds it, without its "=". Value counts only if there is none.
	Formula string
	Value   formula.Value
	// Format is a number format's code, or "" to keep the cell's.
	Format string
}

// Locator names the cell.
func (w Write) Locator() string { return w.Sheet.Locator(formula.CellAt(w.Row, w.Col)) }

// planWrites plans the setting of cells, which may lie past the last that holds anything.
func (b *Book) planWrites(assignments []doc.Assignment) (plan Plan, err error) {
	seen := map[Place]bool{}
	for _, a := range assignments {
		place, _, err := b.address(a.Locator)
		switch {
		case err != nil:
			return Plan{}, err
		case place.Whole || !place.Area.Single():
			return Plan{}, doc.BadLocator(a.Locator, place.Sheet.Locator(formula.CellAt(3, 1))+": one cell is set at a time")
		case seen[place]:
			return Plan{}, fmt.Errorf("%s is set twice", place.Locator())
		case b.Dialect == nil && (place.Area.Top >= formula.MaxRows || place.Area.Left >= formula.MaxCols) ||
			place.Area.Top > place.Sheet.Height()+formula.MaxRows || place.Area.Left >= MaxColumns:
			return Plan{}, doc.NoPlace(a.Locator, "it is past the edge of a sheet")
		}
		w := Write{Sheet: place.Sheet, Row: place.Area.Top, Col: place.Area.Left}
		if err := w.take(a.Value); err != nil {
			return Plan{}, fmt.Errorf("%s cannot be set: %w", w.Locator(), err)
		}
		seen[place], plan.Writes = true, append(plan.Writes, w)
	}
	return plan, nil
}

func (w *Write) take(v doc.Value) (err error) {
	book := w.Sheet.Book
	switch {
	case v.Kind == doc.EmptyValue:
	case v.Kind == doc.NumberValue && book.Dialect != nil && book.Dialect.DecimalComma:
		w.Value = formula.Value{Kind: formula.Text, Str: swapMarks(v.Text)}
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
		if w.Value = (formula.Value{Kind: formula.Number, Num: numfmt.Serial(v.Time, book.Date1904)}); w.Value.Num < 1 {
			return errors.New("the date is before the first that the workbook can hold")
		}
		const date, dateAndTime = 14, 22
		if !book.Style(w.Sheet.StyleAt(w.Row, w.Col)).Format.IsDate() {
			w.Format = numfmt.Builtin(map[bool]int{true: date, false: dateAndTime}[w.Value.Num == float64(int(w.Value.Num))])
		}
	}
	return err
}

// StyleAt is the style that a cell has or, if it is empty, would get.
func (s *Sheet) StyleAt(row, col int) uint16 {
	if c := s.At(row, col); !c.Empty() {
		return c.Style
	}
	blanks := s.blanksOf(row)
	if i := slices.IndexFunc(blanks, func(b Blank) bool { return int(b.From) <= col && col <= int(b.To) }); i >= 0 {
		return blanks[i].Style
	} else if style := s.Lines[Rows][row].Style; style != 0 {
		return style
	}
	return s.Lines[Columns][col].Style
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
		if f.What == WhatMerge && len(f.Areas) == 1 && f.Areas[0].Has(w.Row, w.Col) && (w.Row > f.Areas[0].Top || w.Col > f.Areas[0].Left) && (w.Formula != "" || w.Value.Kind != formula.Empty) {
			return fmt.Sprintf("it is merged into %s, which hides it", formula.CellAt(f.Areas[0].Top, f.Areas[0].Left))
		}
	}
	return w.headingObstacle()
}

// Heads returns the table whose column a cell names, and that column, or nil.
func (w Write) Heads() (*Feature, int) {
	for i := range w.Sheet.Features {
		f := &w.Sheet.Features[i]
		if f.Table != nil && f.Table.Headers > 0 && len(f.Areas) == 1 && f.Areas[0].Top == w.Row && f.Areas[0].Has(w.Row, w.Col) && w.Col-f.Areas[0].Left < len(f.Table.Columns) {
			return f, w.Col - f.Areas[0].Left
		}
	}
	return nil, 0
}

func (w Write) headingObstacle() string {
	table, col := w.Heads()
	if table == nil || table.Table.Columns[col] == w.Value.Str {
		return ""
	}
	if i := table.Table.column(w.Value.Str); w.Value.Kind != formula.Text || i >= 0 && i != col {
		return "it heads a column of the table " + table.Name + ", and so must be a text that no other heading has"
	}
	for _, s := range w.Sheet.Book.Sheets {
		formulas := slices.Clone(s.Formulas[1:])
		for _, f := range slices.Concat(s.Features, s.Book.Features) {
			formulas = append(formulas, f.Formulas...)
		}
		for _, f := range formulas {
			for _, t := range f.Names {
				if def, _ := s.lookUp(t); def.Feature == table && slices.ContainsFunc(formula.TableItems(t.Text), func(item string) bool { return table.Table.column(item) == col }) {
					return "formulas know a column of the table " + table.Name + " by this heading"
				}
			}
		}
	}
	return ""
}
