package gridedit

import (
	"slices"

	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/grid/recalc"
	"docket/parsers/sheet/formula"
)

// Restate lists, for each sheet of a book that has had some writes, the stored results that must
// not stand: those that the writes reach, or any other change since an earlier version.
func Restate(earlier, written *grid.Book, plan Plan) [][]recalc.Restatement {
	var cells []grid.Place
	touch := func(s *grid.Sheet, row, col int) {
		cells = append(cells, grid.Place{Sheet: written.Sheets[s.Index], Area: formula.CellAt(row, col)})
	}
	for _, w := range plan.Writes {
		touch(w.Sheet, w.Row, w.Col)
	}
	// A formula that had no room to spill may have it once a cell is cleared.
	for _, s := range written.Sheets {
		for _, f := range s.Formulas[1:] {
			if !f.Dynamic || !f.Array.Single() {
				continue
			}
			top, left := f.Array.Top, f.Array.Left
			if c := s.At(top, left).Content; (c == grid.Nothing || c.IsError()) && slices.ContainsFunc(plan.Writes, func(w Write) bool {
				return w.Sheet.Index == s.Index && w.clears() && w.Row >= top && w.Col >= left
			}) {
				touch(s, top, left)
			}
		}
	}
	// A formula in a table may leave out the table's name, and then what it reads is not known.
	for _, s := range written.Sheets {
		bare := func(f *formula.Formula) bool {
			return slices.ContainsFunc(f.Names, func(t formula.Token) bool { return t.Text[0] == '[' })
		}
		if old := earlier.Sheet(s.Name); old == nil || old.SameCells(s) || !slices.ContainsFunc(s.Formulas[1:], bare) {
			continue
		}
		for row, c := range s.FormulaCells() {
			if bare(s.Formulas[c.Formula]) {
				touch(s, row, int(c.Col))
			}
		}
	}
	// What read the rows that a table has lost reads its last row too.
	for _, r := range plan.Resized {
		for col := r.Area().Left; col <= r.Area().Right; col++ {
			touch(r.Sheet, r.Bottom, col)
		}
	}
	return griddiff.ConsequencesOf(earlier, written, cells).Restatements()
}
