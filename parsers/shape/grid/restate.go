package grid

import (
	"context"
	"slices"

	"docket/parsers/sheet/formula"
)

// A Restatement is what a formula's cell is to store as its result. An Empty value is none.
type Restatement struct {
	Row, Col int
	Value    formula.Value
}

// Restate lists, for each sheet of a book that has had some writes and in reading order, the stored
// results that must not stand: those that the writes reach, or any other change since an earlier
// version. Each gets a new value if the earlier version vouches for the calculation, and else none.
func Restate(earlier, written *Book, writes []Write) [][]Restatement {
	// The work is counted in steps, so that the same writes always give the same file.
	const steps = 1 << 25
	d := aligned(earlier, written)
	for _, w := range writes {
		s := d.Of(New, written.Sheets[w.Sheet.Index])
		s.touched = append(s.touched, point{int32(w.Row), int32(w.Col)})
	}
	d.spread()
	w := d.newWorker(&budget{ctx: context.Background(), steps: steps})
	all := make([][]Restatement, len(written.Sheets))
	for _, sheet := range written.Sheets {
		s := d.Of(New, sheet)
		for row, c := range sheet.formulaCells() {
			if i := sheet.index(row, int(c.Col)); s.isDirty(i) {
				if now := w.work(s, New, row, i).Value; now != sheet.Value(c) {
					all[sheet.Index] = append(all[sheet.Index], Restatement{row, int(c.Col), now})
				}
			}
		}
	}
	return all
}

// HasFormulas reports whether any cell has one.
func (b *Book) HasFormulas() bool {
	return slices.ContainsFunc(b.Sheets, func(s *Sheet) bool { return len(s.Formulas) > 1 })
}
