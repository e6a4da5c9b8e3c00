package gridedit

import (
	"slices"
	"strings"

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
	for _, s := range written.Sheets {
		for i := range s.Features {
			if table := &s.Features[i]; table.Table != nil && len(table.Areas) == 1 {
				cells = append(cells, bareReaders(earlier, s, table, plan)...)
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

// bareReaders lists the formulas that read changed cells of their table without naming it, as in SUM([Qty]). What such a one reads is not known elsewhere.
func bareReaders(earlier *grid.Book, s *grid.Sheet, table *grid.Feature, plan Plan) (cells []grid.Place) {
	area, rows := table.Areas[0], map[int]bool{}
	for _, w := range plan.Writes {
		if w.Sheet.Index == s.Index && area.Has(w.Row, w.Col) {
			rows[w.Row] = true
		}
	}
	old := earlier.Definitions()[grid.NameKey{Sheet: grid.AnySheet, Name: strings.ToUpper(table.Name)}]
	resized := old.Feature != nil && old.Table != nil && old.Areas[0].Size() != area.Size()
	for row := area.Top; row <= min(area.Bottom, s.Height()) && (resized || len(rows) > 0); row++ {
		for _, c := range s.Between(row, area.Left, area.Right) {
			if f := s.Formulas[c.Formula]; f != nil && slices.ContainsFunc(f.Names, func(t formula.Token) bool {
				return t.Text[0] == '[' && (rows[row] || !slices.Contains(formula.TableItems(t.Text), "#This Row"))
			}) {
				cells = append(cells, grid.Place{Sheet: s, Area: formula.CellAt(row, int(c.Col))})
			}
		}
	}
	return cells
}
