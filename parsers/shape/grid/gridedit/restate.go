package gridedit

import (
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
	// What read the rows that a table has lost reads its last row too.
	for _, r := range plan.Resized {
		for col := r.Area().Left; col <= r.Area().Right; col++ {
			touch(r.Sheet, r.Bottom, col)
		}
	}
	return griddiff.ConsequencesOf(earlier, written, cells).Restatements()
}
