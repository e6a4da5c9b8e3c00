package gridedit

import (
	"slices"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A Resize gives a table another last row.
type Resize struct {
	Sheet  *grid.Sheet
	Table  *grid.Feature
	Bottom int
}

// Area is what the table then covers.
func (r Resize) Area() formula.Area {
	area := r.Table.Areas[0]
	area.Bottom = r.Bottom
	return area
}

// openTables lists a book's tables that end in a row of data, each at the size that it has.
func openTables(b *grid.Book) (tables []Resize) {
	for _, s := range b.Sheets {
		for i := range s.Features {
			if f := &s.Features[i]; f.Table != nil && len(f.Areas) == 1 && f.Table.Totals == 0 {
				tables = append(tables, Resize{s, f, f.Areas[0].Bottom})
			}
		}
	}
	return tables
}

// writesByRow has the indexes of the writes in a table's columns.
func (p *Plan) writesByRow(r Resize) map[int][]int {
	rows, area := map[int][]int{}, r.Area()
	for i, w := range p.Writes {
		if w.Sheet == r.Sheet && area.Left <= w.Col && w.Col <= area.Right {
			rows[w.Row] = append(rows[w.Row], i)
		}
	}
	return rows
}

// grow extends tables over the rows that are filled right under them, as Excel does
// when they are typed. Their cells look like those of the last row.
func (p *Plan) grow(tables []Resize) {
	for _, r := range tables {
		last, rows := r.Bottom, p.writesByRow(r)
		for p.joins(r, rows[r.Bottom+1]) {
			r.Bottom++
			for _, i := range rows[r.Bottom] {
				p.Writes[i].lookLike(last)
			}
		}
		if r.Bottom > last {
			p.Resized = append(p.Resized, r)
		}
	}
}

// joins reports whether some writes make the row under a table one more of its records.
func (p *Plan) joins(r Resize, writes []int) bool {
	row := r.Area()
	row.Top, row.Bottom = r.Bottom+1, r.Bottom+1
	taken := func(f grid.Feature) bool {
		return (f.Table != nil || f.What == grid.WhatMerge || f.What == grid.WhatPivot) && slices.ContainsFunc(f.Areas, row.Meets)
	}
	return slices.ContainsFunc(writes, func(i int) bool { return !p.Writes[i].clears() }) &&
		!slices.ContainsFunc(writes, func(i int) bool { return p.Writes[i].totalsItsColumn() }) &&
		len(r.Sheet.Between(row.Top, row.Left, row.Right)) == 0 && !slices.ContainsFunc(r.Sheet.Features, taken)
}

// totalsItsColumn reports whether a write sums up the cells above it, unlike the one before.
func (w Write) totalsItsColumn() bool {
	f := formula.Parse(w.Formula, w.Row, w.Col)
	if w.Formula == "" || f.Like(w.Sheet.Formulas[w.Sheet.At(w.Row-1, w.Col).Formula]) {
		return false
	}
	for in := range w.Sheet.Inputs(f, w.Row, w.Col) {
		if a := in.Area; in.Sheet == w.Sheet && a.Top < a.Bottom && a.Bottom < w.Row && a.Has(a.Bottom, w.Col) {
			return true
		}
	}
	return false
}

// lookLike gives a cell with no style of its own that of another row.
func (w *Write) lookLike(row int) {
	if w.Sheet.StyleAt(w.Row, w.Col) != w.Sheet.Lines[grid.Columns][w.Col].Style {
		return
	}
	w.Style = w.Sheet.StyleAt(row, w.Col)
	if w.isDate && w.Sheet.Book.Style(w.Style).Format.IsDate() {
		w.Format = ""
	}
}

// fillCalculatedColumns gives the new rows of tables the formulas of their columns, where nothing else is written.
func (p *Plan) fillCalculatedColumns() {
	for _, r := range p.Resized {
		old, rows := r.Table.Areas[0], p.writesByRow(r)
		for i, code := range r.Table.Table.Formulas {
			col := old.Left + i
			f := formula.Parse(code, old.Top+r.Table.Table.Headers, col)
			// Programs differ on the row that the table's own copy is written for.
			if above := r.Sheet.Formulas[r.Sheet.At(old.Bottom, col).Formula]; above != nil && above.Array == nil && above.Skeleton == f.Skeleton {
				f = above
			}
			context := r.Sheet.FormulaContext(r.Table, r.Sheet.Book)
			for row := old.Bottom + 1; row <= r.Bottom && code != "" && col <= old.Right; row++ {
				if !slices.ContainsFunc(rows[row], func(i int) bool { return p.Writes[i].Col == col }) {
					w := Write{Sheet: r.Sheet, Row: row, Col: col, Formula: string(f.Append(nil, row, col))}
					if stored, err := context.Stored(w.Formula); err == nil { // One that is at fault is so in every row.
						w.Formula = stored
					}
					w.lookLike(old.Bottom)
					p.Writes = append(p.Writes, w)
				}
			}
		}
	}
}

// tableAt returns the table that a write is in, once the tables have grown, or nil.
func (p *Plan) tableAt(w Write) *grid.Feature {
	for _, r := range p.Resized {
		if r.Sheet == w.Sheet && r.Area().Has(w.Row, w.Col) {
			return r.Table
		}
	}
	return w.Sheet.TableAt(w.Row, w.Col)
}
