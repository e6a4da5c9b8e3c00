package gridedit

import (
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/sheet/formula"
)

// carryCell plans the copying of a cell, from a sheet whose references are those of
// the old version, to an address of the new one. It says why if that cannot be done.
func carryCell(s *griddiff.SheetDiff, from *grid.Sheet, row, col int, to grid.Point) (w Write, why string) {
	c := from.At(row, col)
	w = Write{Sheet: s.Sheets[New], Row: int(to.Row), Col: int(to.Col)}
	source, target := from.Book, w.Sheet.Book
	switch f := from.Formulas[c.Formula]; {
	case f != nil && f.Array != nil && isDataTable(f):
		return w, "it is a part of a data table"
	case f != nil && f.Array != nil && (row != f.Array.Top || col != f.Array.Left):
		// It holds a result of the array's first cell, which is worked out anew.
	case f != nil:
		var ok bool
		if w.Formula, ok = s.CarryFormula(string(f.Append(nil, row, col))); !ok {
			return w, "its formula reads cells that were removed or reordered"
		}
		if f.Array != nil {
			w.Array, w.Dynamic = new(formula.CellAt(w.Row, w.Col)), f.Dynamic
		}
		if f.Array != nil && !f.Dynamic {
			w.Array.Bottom, w.Array.Right = w.Row+f.Array.Bottom-row, w.Col+f.Array.Right-col
		}
	case from.HoldsPicture(c):
		return w, "it holds a picture"
	case from.Rich(c) != nil && (from.Rich(c).Guide != "" || from.Rich(c).Rest != nil):
		return w, "its text has more than fonts, such as a guide to its pronunciation"
	case from.Rich(c) != nil:
		w.Value, w.Pieces = from.Value(c), from.Pieces(c, from.Value(c).Str)
	default:
		w.Value = from.Value(c)
	}
	if w.Value.Kind == formula.Number && source.Date1904 != target.Date1904 && source.Style(c.Style).Format.IsDate() {
		return w, "the two files count dates from different years"
	}
	return w, w.obstacle()
}
