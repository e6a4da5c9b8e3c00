package griddiff

import (
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// continuation returns the cells one step past a range, if they are new and are one more of its rows or columns.
func (s *SheetDiff) continuation(p span, step grid.Point) (miss, bool) {
	const mostAcross = 64
	sheet, a, down, right := p.Sheet, p.Area, int(step.Row), int(step.Col)
	m, next := miss{covered: p.Place}, a
	if down != 0 {
		next.Top = map[int]int{-1: a.Top - 1, 1: a.Bottom + 1}[down]
		next.Bottom, next.Right = next.Top, min(a.Right, a.Left+mostAcross)
	} else {
		next.Left = map[int]int{-1: a.Left - 1, 1: a.Right + 1}[right]
		m.direction, next.Right, next.Bottom = grid.Columns, next.Left, min(a.Bottom, a.Top+mostAcross)
	}
	if !s.Both() || next.Top < 0 || next.Left < 0 || down != 0 && a.Top == a.Bottom || right != 0 && a.Left == a.Right {
		return m, false
	}
	for row := next.Top; row <= next.Bottom; row++ {
		for _, c := range sheet.Between(row, next.Left, next.Right) {
			if !s.NewlyFilled(row, int(c.Col)) || totalsOver(sheet.Formulas[c.Formula], row, int(c.Col), grid.Point{Row: -step.Row, Col: -step.Col}) && !followsFill(sheet, row, int(c.Col), step) {
				return m, false
			}
			if m.missed.Sheet == nil {
				m.missed = grid.Place{Sheet: sheet, Area: formula.CellAt(row, int(c.Col))}
			}
		}
	}
	if m.missed.Sheet == nil {
		return m, false
	}
	row, col := m.missed.Area.Top, m.missed.Area.Left
	periodAt := func(back int) period {
		return periodOf(sheet, labelCell(sheet, m.direction, row-back*down, col-back*right))
	}
	switch last := periodAt(1); {
	case isSummary(lineLabel(sheet, m.direction, row, col)):
		return m, false
	case last != noPeriod && last == periodAt(2):
		return m, periodAt(0) == last
	case p.joined:
		return m, false // A chart need not have a series for each subject.
	case m.direction == grid.Columns:
		// Beside a list, a new column is another subject. Along one row of figures, it is one more of them.
		return m, a.Top == a.Bottom && isFigure(sheet.At(row, col)) && followsFill(sheet, row, col, step) && sheet.FormatAt(row, col).Code == sheet.FormatAt(row, col-right).Code
	}
	return m, isRecord(sheet, row, col, step)
}

// followsFill reports whether a cell is of the kind of the one a step back: the same formula, or a value of the same type.
func followsFill(s *grid.Sheet, row, col int, step grid.Point) bool {
	c, inner := s.At(row, col), s.At(row-int(step.Row), col-int(step.Col))
	return !c.Empty() && s.Formulas[c.Formula].Like(s.Formulas[inner.Formula]) && (c.Formula != 0 || s.Value(c).Kind == s.Value(inner).Kind)
}

// isRecord reports whether a cell's row is like the one a step back: in that cell, and in most of the list's columns round it.
func isRecord(s *grid.Sheet, row, col int, step grid.Point) bool {
	inner, alike, all := row-int(step.Row), 0, 0
	left := col
	for !s.At(inner, left-1).Empty() {
		left--
	}
	for ; !s.At(inner, left+all).Empty(); all++ {
		if followsFill(s, row, left+all, step) {
			alike++
		}
	}
	return followsFill(s, row, col, step) && (2*alike > all || isFigure(s.At(row, col)))
}

// isFigure is also true of a formula whose result a library has dropped.
func isFigure(c grid.Cell) bool {
	return c.Content.IsNumber() || c.Formula != 0 && c.Content == grid.Nothing
}
