package gridedit

import (
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// copy makes the write one of a cell in another version, whose formula is to read as code. It says why if that cannot be done.
func (w *Write) copy(from *grid.Sheet, at grid.Point, code string) (why string) {
	c, row, col := typed(from, at), int(at.Row), int(at.Col)
	switch f := from.Formulas[c.Formula]; {
	case f != nil && f.Array != nil && isDataTable(f):
		return "it is a part of a data table"
	case f != nil && f.Array != nil && (row != f.Array.Top || col != f.Array.Left):
		// It holds a result of the array's first cell, which is worked out anew.
	case f != nil:
		if w.Formula = code; f.Array != nil {
			w.Array, w.Dynamic = new(formula.CellAt(w.Row, w.Col)), f.Dynamic
		}
		if f.Array != nil && !f.Dynamic {
			w.Array.Bottom, w.Array.Right = w.Row+f.Array.Bottom-row, w.Col+f.Array.Right-col
		}
	case from.HoldsPicture(c):
		return "it holds a picture"
	case from.Rich(c) != nil && (from.Rich(c).Guide != "" || from.Rich(c).Rest != nil):
		return "its text has more than fonts, such as a guide to its pronunciation"
	case from.Rich(c) != nil:
		w.Value, w.Pieces = from.Value(c), from.Pieces(c, from.Value(c).Str)
	default:
		w.Value = from.Value(c)
	}
	if w.Value.Kind == formula.Number && from.Book.Date1904 != w.Sheet.Book.Date1904 && from.Book.Style(c.Style).Format.IsDate() {
		return "the two files count dates from different years"
	}
	return ""
}

// links remembers, for each sheet that is asked about, the area of the link that starts at each cell.
type links map[*grid.Sheet]map[formula.Area]formula.Area

func (l links) at(p grid.Place) (formula.Area, bool) {
	if l[p.Sheet] == nil {
		l[p.Sheet] = map[formula.Area]formula.Area{}
		for _, f := range p.Sheet.Features {
			if f.What == grid.WhatHyperlink && len(f.Areas) == 1 {
				l[p.Sheet][formula.CellAt(f.Areas[0].Top, f.Areas[0].Left)] = f.Areas[0]
			}
		}
	}
	area, ok := l[p.Sheet][p.Area]
	return area, ok
}
