package recalc

import (
	"cmp"
	"slices"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// A Restatement is what a formula's cell is to store as its result. An Empty value is none.
type Restatement struct {
	Row, Col int
	Value    formula.Value
	// Spill is set for the first cell of a formula that now fills another area, or has no room to.
	Spill *grid.Spill
}

// Restatements lists, for each sheet of the new version and in reading order, the stored results that a change
// has outdated, and the cells that an array formula fills and the file does not have. Each gets a
// new value if one can be worked out and trusted, and else none.
func (c *Consequences) Restatements() [][]Restatement {
	w := c.calculate(calc.NewBudget(grid.FullSteps))
	all, resized := make([][]Restatement, len(c.alignment.Books[New].Sheets)), map[grid.Place]*grid.Spill{}
	for _, p := range w.Spills() {
		if p.Area != *p.Formula.Array || p.Blocked() {
			resized[grid.Place{Sheet: p.Sheet, Area: formula.CellAt(p.Area.Top, p.Area.Left)}] = p
		}
		for row, col := range p.AbsentCells() {
			all[p.Sheet.Index] = append(all[p.Sheet.Index], Restatement{Row: row, Col: col, Value: p.At(row, col).Value})
		}
	}
	w.eachOutdated(func(s *grid.Sheet, row, i int) {
		cell := s.ByIndex(i)
		now, spill := w.new.Work(s, row, i).Value, resized[grid.Place{Sheet: s, Area: formula.CellAt(row, int(cell.Col))}]
		if now != s.Value(cell) || spill != nil {
			all[s.Index] = append(all[s.Index], Restatement{row, int(cell.Col), now, spill})
		}
	})
	for _, some := range all {
		slices.SortFunc(some, func(a, b Restatement) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	}
	return all
}
