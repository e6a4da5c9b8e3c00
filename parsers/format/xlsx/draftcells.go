package xlsx

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// mostCells is how many one operation may fill or format.
const mostCells = 1 << 20

// A pendingWrite is a cell's new content, with where and when it was given.
type pendingWrite struct {
	op    *ops.Op
	value doc.Value
	at    grid.Point
	time  int
}

func (d *draft) put(op *ops.Op, sheet *grid.Sheet, row, col int, v doc.Value) error {
	if row >= formula.MaxRows || col >= formula.MaxCols {
		return doc.NoPlace(sheet.Locator(formula.CellAt(row, col)), "it is past the edge of a sheet, whose last cell is XFD1048576")
	}
	s := d.sheet(sheet)
	id := s.id(row, col)
	if _, again := s.writes[id]; again && op.Short {
		return fmt.Errorf("%s is set twice", sheet.Locator(formula.CellAt(row, col)))
	}
	if len(s.writes) == 0 || s.locks {
		err := permit(*op, sheet, "change locked cells")
		if s.locks = err != nil; s.locks && d.styleList().locked(s.style(id)) {
			return fmt.Errorf("%s cannot be set: %w", sheet.Locator(formula.CellAt(row, col)), err)
		}
	}
	d.growing = d.growing || given(*op) && s.hasTables && s.blocks.UnderTable(row, col)
	s.writes[id] = pendingWrite{op, v, grid.Point{Row: int32(row), Col: int32(col)}, d.moves.Time()}
	s.reach(row, col, v.Kind != doc.EmptyValue)
	return nil
}

// putRows writes a block of values from a cell on.
func (d *draft) putRows(op *ops.Op, sheet *grid.Sheet, top, left int, rows [][]ops.Value) error {
	for i, row := range rows {
		if len(row) > 0 && d.job.Shown != nil {
			area := formula.Area{Top: top + i, Left: left, Bottom: top + i, Right: left + len(row) - 1}
			if err := d.check(sheet.Locator(area), grid.Place{Sheet: sheet, Area: area}); err != nil {
				return err
			}
		}
		for k, v := range row {
			if err := d.put(op, sheet, top+i, left+k, v.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

func widest(rows [][]ops.Value) (n int) {
	for _, row := range rows {
		n = max(n, len(row))
	}
	return n
}

func (d *draft) write(op ops.Op) error {
	at, err := d.place(op.At)
	rows := op.Rows()
	switch a := at.Area; {
	case err != nil:
		return err
	case op.Short && !a.Single():
		return doc.BadLocator(op.At, at.Sheet.Locator(formula.CellAt(3, 1))+": one cell is set at a time")
	case at.Whole:
		return op.NotFor("the top left cell, like " + at.Sheet.Locator(formula.CellAt(1, 1)))
	case !a.Single() && !a.Has(a.Top+len(rows)-1, a.Left+widest(rows)-1):
		return fmt.Errorf("the values reach past %s: name only the top left cell", op.At)
	case !a.Single() && op.Value != nil:
		return fmt.Errorf(`%s is more than one cell: give "values" for each, or use fill`, op.At)
	}
	return d.putRows(&op, at.Sheet, at.Area.Top, at.Area.Left, rows)
}

func (d *draft) fill(op ops.Op) error {
	at, err := d.place(op.At)
	if err != nil {
		return err
	} else if at.lines || at.Area.Size() >= mostCells {
		return op.NotFor("a range of fewer than a million cells, like " + at.Sheet.Locator(formula.Area{Top: 1, Left: 1, Bottom: 8, Right: 1}))
	} else if err := d.check(op.At, at.Place); err != nil {
		return err
	}
	area, value := at.Area, op.Value.Value
	first := formula.Parse(strings.TrimPrefix(value.Text, "="), area.Top, area.Left)
	for row := area.Top; row <= area.Bottom; row++ {
		for col := area.Left; col <= area.Right; col++ {
			if value.Kind == doc.FormulaValue {
				value.Text = string(first.Append([]byte("="), row, col))
			}
			if err := d.put(&op, at.Sheet, row, col, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// A foundCell is one whose content, of some kind, holds what a replace looks for.
type foundCell struct {
	sheet    *grid.Sheet
	row, col int
	kind     doc.ValueKind
}

func (d *draft) replace(op ops.Op) error {
	if d.moves.Changed() || op.At == "" {
		if err := d.settle(); err != nil {
			return err
		}
	}
	var places []grid.Place
	if op.At == "" {
		for _, s := range d.book.Sheets {
			places = append(places, s.All())
		}
	} else if at, err := d.place(op.At); err != nil {
		return err
	} else if places = []grid.Place{at.Place}; d.sheet(at.Sheet).writesIn(at.Area) {
		if err := d.settle(); err != nil {
			return err
		}
		return d.replace(op)
	}
	matches, err := ops.Matches(d.job, op, d.cellsWith(op.Find, places))
	for _, m := range matches {
		v := doc.Value{Kind: m.In.kind, Text: m.Text}
		if m.Text == "" {
			v.Kind = doc.EmptyValue
		} else if v.Kind == doc.NumberValue && !ops.IsNumber(m.Text) || v.Kind == doc.FormulaValue && m.Text[0] != '=' {
			v.Kind = doc.TextValue
		}
		err = cmp.Or(err, d.put(&op, m.In.sheet, m.In.row, m.In.col, v))
	}
	return err
}

func (s *sheetDraft) writesIn(a formula.Area) bool {
	for id := range s.writes {
		if a.Has(id[grid.Rows], id[grid.Columns]) {
			return true
		}
	}
	return false
}

// cellsWith yields the cells whose formula, text or plain number holds a text. A date is not searched as the number that it is stored as.
func (d *draft) cellsWith(find string, places []grid.Place) iter.Seq2[foundCell, doc.Record] {
	numeric := strings.Trim(find, "0123456789.-") == ""
	return func(yield func(foundCell, doc.Record) bool) {
		for _, p := range places {
			for row := p.Area.Top; row <= min(p.Area.Bottom, p.Sheet.Height()-1); row++ {
				for _, c := range p.Sheet.Between(row, p.Area.Left, p.Area.Right) {
					found, text := foundCell{p.Sheet, row, int(c.Col), doc.TextValue}, ""
					switch f, v := p.Sheet.Formulas[c.Formula], p.Sheet.Value(c); {
					case f != nil && (f.Array == nil || f.Array.Top == row && f.Array.Left == found.col):
						found.kind, text = doc.FormulaValue, f.Text(row, found.col)
					case f == nil && v.Kind == formula.Text:
						text = v.Str
					case f == nil && v.Kind == formula.Number && numeric && !d.book.Style(c.Style).Format.IsDate():
						found.kind, text = doc.NumberValue, strconv.FormatFloat(v.Num, 'f', -1, 64)
					}
					if !strings.Contains(text, find) {
						continue
					}
					selection, _ := d.book.Select(p.Sheet.Locator(formula.CellAt(row, found.col))) // The cell is there.
					for r := range selection.Records {
						if found.kind != doc.FormulaValue && r.Text != text {
							r.Raw = text
						}
						if !yield(found, r) {
							return
						}
					}
				}
			}
		}
	}
}

// entries lists the pending writes as they stand in the rearranged book, with a function that finds the operation behind a cell's failure.
func (d *draft) entries(earlier *grid.Book) (entries []gridedit.Entry, by func(*gridedit.CellError) *ops.Op) {
	for _, old := range earlier.Sheets {
		s := d.sheets[old]
		if s == nil {
			continue
		}
		first, sheet := len(entries), d.book.Sheets[old.Index]
		for id, w := range s.writes {
			row, col, ok := s.position(id)
			if !ok {
				continue
			}
			e := gridedit.Entry{Sheet: sheet, Row: row, Col: col, Value: w.value}
			if e.Value.Kind == doc.FormulaValue && w.op.Copy == nil && w.time < d.moves.Time() {
				e.Value.Text, _ = d.moves.Formula(e.Value.Text, gridshift.Site{Sheet: old, Cell: &w.at, Since: w.time})
			}
			if from := w.op.Copy; from != nil {
				e.From, _, _ = from.Doc.(*grid.Book).ParsePlace(from.Locator) // Carry spelled it.
			}
			entries = append(entries, e)
		}
		entries = append(entries, s.tableEntries(sheet)...)
		slices.SortFunc(entries[first:], func(a, b gridedit.Entry) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	}
	return entries, func(cell *gridedit.CellError) *ops.Op {
		s := d.sheet(earlier.Sheets[cell.Sheet.Index])
		return s.writes[s.id(cell.Row, cell.Col)].op
	}
}

// tableEntries gives a table's new columns their headings, and its new rows the formulas of their columns, where nothing else is written.
func (s *sheetDraft) tableEntries(now *grid.Sheet) (entries []gridedit.Entry) {
	add := func(row, col int, v doc.Value) {
		if _, written := s.writes[s.id(row, col)]; !written && now.At(row, col).Empty() {
			entries = append(entries, gridedit.Entry{Sheet: now, Row: row, Col: col, Value: v})
		}
	}
	for _, f := range now.Features {
		if f.Table == nil || len(f.Areas) != 1 {
			continue
		}
		area := f.Areas[0]
		for _, col := range s.lines[grid.Columns].Inserted() {
			if i := col - area.Left; f.Table.Headers > 0 && i >= 0 && i < len(f.Table.Columns) {
				add(area.Top, col, doc.Value{Text: f.Table.Columns[i]})
			}
		}
		top := area.Top + f.Table.Headers
		for id, row := range s.lines[grid.Rows].Inserted() {
			for i, code := range f.Table.Formulas {
				if col := area.Left + i; code != "" && s.asked[id] && top <= row && row <= area.Bottom-f.Table.Totals {
					add(row, col, doc.Value{Kind: doc.FormulaValue, Text: columnFormula(now, formula.Parse(code, top, col), top, col).Text(row, col)})
				}
			}
		}
	}
	return entries
}

// columnFormula prefers a cell's own formula to its table's copy, since programs differ on the row that the copy is written for.
func columnFormula(s *grid.Sheet, listed *formula.Formula, top, col int) *formula.Formula {
	for row := top; row < s.Height(); row++ {
		if f := s.Formulas[s.At(row, col).Formula]; f != nil && f.Array == nil && f.Skeleton == listed.Skeleton {
			return f
		}
	}
	return listed
}
