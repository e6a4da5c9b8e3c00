// Package gridmatch aligns two versions of a grid by labels and content: their sheets, rows and
// columns. It carries areas and formulas from the old version to the new one.
package gridmatch

import (
	"cmp"
	"iter"

	"docket/parsers/align/pairing"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// The two versions, as indexes, and the index of a row or column that one lacks.
const (
	Old  = pairing.Old
	New  = pairing.New
	None = pairing.None
)

// An Alignment says what became of each sheet, row and column between two books, of which one may be nil.
type Alignment struct {
	Books  [2]*grid.Book
	Sheets []*SheetPair
	// DecimalMarksDiffer is set for two CSV files with different decimal marks.
	DecimalMarksDiffer bool

	// bySheet gives, for each version, the index in Sheets of each of its sheets.
	bySheet [2][]int
	// redefined holds the defined names and tables, in capitals, that mean something else now.
	redefined map[string]bool
}

// Both reports whether there are two versions.
func (al *Alignment) Both() bool { return al.Books[Old] != nil && al.Books[New] != nil }

// Of returns the pair that a version's sheet is in.
func (al *Alignment) Of(side int, s *grid.Sheet) *SheetPair {
	return al.Sheets[al.bySheet[side][s.Index]]
}

// Redefined reports whether a formula's name or table means something else in the new version.
func (al *Alignment) Redefined(name formula.Token) bool {
	return al.AnyRedefined() && al.redefined[grid.NameOf(name)]
}

// AnyRedefined reports whether any name is Redefined.
func (al *Alignment) AnyRedefined() bool { return len(al.redefined) > 0 }

// A SheetPair is a sheet in both versions, or in one. Its rows and columns are
// those of both versions, in one order; a Spot counts in that order.
type SheetPair struct {
	Sheets [2]*grid.Sheet
	// Index is its place in Alignment.Sheets.
	Index int
	Moved bool
	// Pairs lists the Rows and the Columns, and Axes carry ranges of them across.
	Pairs [2][]pairing.Pair
	Axes  [2]*Axis
	// Headings is each version's row of labels, or -1.
	Headings [2]int
	// Displaced has, by their cells in the new version, the values that parted from their labels.
	Displaced map[pairing.Cell]pairing.Displacement

	alignment *Alignment
}

// Both reports whether both versions have the sheet.
func (s *SheetPair) Both() bool { return s.Sheets[Old] != nil && s.Sheets[New] != nil }

// Sheet is the new version if there is one, and else the old.
func (s *SheetPair) Sheet() *grid.Sheet { return cmp.Or(s.Sheets[New], s.Sheets[Old]) }

// Address returns a spot's row and column in a version, and whether it has both.
func (s *SheetPair) Address(side int, at Spot) (row, col int, ok bool) {
	if at.Row < 0 || at.Col < 0 || int(at.Row) >= len(s.Pairs[grid.Rows]) || int(at.Col) >= len(s.Pairs[grid.Columns]) {
		return None, None, false
	}
	row, col = s.Pairs[grid.Rows][at.Row][side], s.Pairs[grid.Columns][at.Col][side]
	return row, col, row != None && col != None
}

// SpotOf returns the spot of a version's cell, or the nearest if that is past the last.
func (s *SheetPair) SpotOf(side, row, col int) Spot {
	return Spot{s.Axes[grid.Rows].Position(side, row), s.Axes[grid.Columns].Position(side, col)}
}

// LineMoved reports whether one of the Pairs of a direction left its place.
func (s *SheetPair) LineMoved(direction, i int) bool {
	return s.Axes[direction].Moved(s.Pairs[direction][i][New])
}

// Cell returns what a version has at a spot, and its formula or nil.
func (s *SheetPair) Cell(side int, at Spot) (grid.Cell, *formula.Formula) {
	row, col, ok := s.Address(side, at)
	if !ok {
		return grid.Cell{Content: grid.Nothing}, nil
	}
	c := s.Sheets[side].At(row, col)
	return c, s.Sheets[side].Formulas[c.Formula]
}

// AreaOf is the smallest area of a version that holds two spots, both of which it has.
func (s *SheetPair) AreaOf(side int, from, to Spot) formula.Area {
	top, left, _ := s.Address(side, from)
	bottom, right, _ := s.Address(side, to)
	return formula.CellAt(top, left).Union(formula.CellAt(bottom, right))
}

// Counterpart returns the row and the index that a new cell had in the old version, or -1.
func (s *SheetPair) Counterpart(row int, c grid.Cell) (oldRow, i int) {
	oldRow, oldCol := s.Axes[grid.Rows].Other(New, row), s.Axes[grid.Columns].Other(New, int(c.Col))
	if oldRow == None || oldCol == None {
		return None, None
	}
	return oldRow, s.Sheets[Old].IndexOf(oldRow, oldCol)
}

// AddedCells yields, with its row, each cell of a row or column that only the new version has.
func (s *SheetPair) AddedCells() iter.Seq2[int, grid.Cell] {
	return func(yield func(int, grid.Cell) bool) {
		rows, cols := s.Axes[grid.Rows], s.Axes[grid.Columns]
		for row := range rows.Len(New) {
			added := rows.Other(New, row) == None
			if !added && cols.Added == 0 {
				continue
			}
			for _, c := range s.Sheets[New].Row(row) {
				if (added || cols.Other(New, int(c.Col)) == None) && !yield(row, c) {
					return
				}
			}
		}
	}
}

// NewlyFilled reports whether a cell of the new version stands where the old one had nothing.
func (s *SheetPair) NewlyFilled(row, col int) bool {
	if s.Sheets[New].IndexOf(row, col) < 0 {
		return false
	}
	oldRow, oldCol := s.Axes[grid.Rows].Other(New, row), s.Axes[grid.Columns].Other(New, col)
	return oldRow == None || oldCol == None || s.Sheets[Old].IndexOf(oldRow, oldCol) < 0
}

// Unshifted reports whether every row or column that both versions have kept its address.
func (s *SheetPair) Unshifted(direction int) bool {
	for _, p := range s.Pairs[direction] {
		if p[Old] != None && p[New] != None && p[Old] != p[New] {
			return false
		}
	}
	return true
}

// Rearranged reports whether the sheet, or any of its rows or columns, was added, removed or moved.
func (s *SheetPair) Rearranged() bool {
	return !s.Both() || s.Moved || s.Axes[grid.Rows].ChangeCount()+s.Axes[grid.Columns].ChangeCount() > 0
}

// SameArea reports whether a new area is what became of an old one.
func (s *SheetPair) SameArea(a, b formula.Area) bool {
	before, after := runs(a), runs(b)
	for direction, limit := range [2]int{formula.MaxRows - 1, formula.MaxCols - 1} {
		p, q := before[direction], after[direction]
		if (p != q || p != run{0, limit}) && !s.Axes[direction].same(p, q) {
			return false
		}
	}
	return true
}

// CarryArea returns the smallest new area that holds what is left of an old one.
func (s *SheetPair) CarryArea(a formula.Area) (formula.Area, bool) {
	rows, hasRows := s.Axes[grid.Rows].carry(runs(a)[grid.Rows])
	cols, hasCols := s.Axes[grid.Columns].carry(runs(a)[grid.Columns])
	return formula.Area{Top: rows.first, Bottom: rows.last, Left: cols.first, Right: cols.last}, hasRows && hasCols && s.Both()
}

// Intact reports whether a new area holds the rows and columns of an old one, in their order, and no others.
func (s *SheetPair) Intact(before, after formula.Area) bool {
	p, q := runs(before), runs(after)
	return s.Axes[grid.Rows].kept(p[grid.Rows], q[grid.Rows]) && s.Axes[grid.Columns].kept(p[grid.Columns], q[grid.Columns])
}
