package gridedit

import (
	"context"

	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/grid/recalc"
	"docket/parsers/sheet/formula"
)

// Restate lists, for each sheet of a book that has had some writes, the stored results that must
// not stand: those that the writes reach, or any other change since an earlier version.
func Restate(earlier, written *grid.Book, writes []Write) [][]recalc.Restatement {
	// The work is counted in steps, so that the same writes always give the same file.
	const steps = 1 << 25
	cells := make([]grid.Place, len(writes))
	for i, w := range writes {
		cells[i] = grid.Place{Sheet: written.Sheets[w.Sheet.Index], Area: formula.CellAt(w.Row, w.Col)}
	}
	return griddiff.ConsequencesOf(earlier, written, cells).Restatements(grid.NewBudget(context.Background(), steps))
}
