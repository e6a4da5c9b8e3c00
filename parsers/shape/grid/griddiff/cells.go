package griddiff

import (
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
)

// compareCells compares the cells that the alignment pairs.
func (s *SheetDiff) compareCells() {
	s.typed, s.touched, s.restated, s.stored, s.dropped, s.roundedTimes, s.restyling, s.left = nil, nil, nil, nil, nil, nil, restyling{}, leftovers{}
	if !s.Both() || s.Sheets[Old] == s.Sheets[New] {
		return
	}
	before, after, cols := s.Sheets[Old], s.Sheets[New], s.Axes[grid.Columns]
	looks, styled := newRestyler(s), len(before.Book.Styles) > 0 && len(after.Book.Styles) > 0
	plain := before.Book.Dialect != nil && after.Book.Dialect != nil && cols.ChangeCount() == 0
	for at, p := range s.Pairs[grid.Rows] {
		if p[Old] == None || p[New] == None {
			continue
		}
		olds, news, met := before.Row(p[Old]), after.Row(p[New]), 0
		if plain && before.SameFields(olds, after.Cells, news) {
			continue
		}
		for _, b := range news {
			col := cols.Other(New, int(b.Col))
			if col == None {
				continue
			}
			spot := Spot{Row: int32(at), Col: cols.Positions[New][b.Col]}
			i := grid.Seek(olds, col)
			if i == len(olds) || int(olds[i].Col) != col {
				if b.Formula != 0 || after.Value(b) != (formula.Value{Kind: formula.Text}) {
					s.typed = append(s.typed, Mark{Spot: spot, Kind: Typed})
				} else {
					s.left.trace(grid.TraceCells)
				}
				continue
			}
			met++
			a := olds[i]
			same := s.sameCell(p[Old], p[New], a, b)
			if !same {
				s.typed = append(s.typed, Mark{Spot: spot, Kind: Typed})
			}
			if styled {
				looks.cell(spot, p[New], a, b, same)
			}
		}
		if met < len(olds) {
			s.markCleared(int32(at), olds, p[New])
		}
	}
	if styled {
		looks.blanks()
		looks.lines(grid.Rows)
		looks.lines(grid.Columns)
		looks.unlisted()
	}
	s.typed = tidyMarks(s.typed)
}

func (s *SheetDiff) markCleared(at int32, olds []grid.Cell, newRow int) {
	cols := s.Axes[grid.Columns]
	for _, a := range olds {
		col := cols.Other(Old, int(a.Col))
		if col == None || s.Sheets[New].IndexOf(newRow, col) >= 0 {
			continue
		}
		if a.Formula == 0 && s.Sheets[Old].Value(a) == (formula.Value{Kind: formula.Text}) {
			s.left.trace(grid.TraceCells)
		} else {
			s.typed = append(s.typed, Mark{Spot: Spot{Row: at, Col: cols.Positions[Old][a.Col]}, Kind: Typed})
		}
	}
}

// sameCell reports whether the same was typed in two cells, and takes note of
// formulas whose result may differ all the same.
func (s *SheetDiff) sameCell(oldRow, newRow int, a, b grid.Cell) bool {
	before, after := s.Sheets[Old], s.Sheets[New]
	if a.Formula == 0 || b.Formula == 0 {
		if a.Formula != b.Formula {
			s.left.trace(grid.TraceCells)
		}
		return before.IsConstant(a) && after.IsConstant(b) && (s.sameContent(a, b) || s.roundedTime(newRow, a, b))
	}
	same, touched := s.diff.SameFormula(s.SheetPair, gridmatch.CellFormula{Formula: before.Formulas[a.Formula], Row: oldRow, Col: int(a.Col)}, gridmatch.CellFormula{Formula: after.Formulas[b.Formula], Row: newRow, Col: int(b.Col)})
	here := grid.Point{Row: int32(newRow), Col: int32(b.Col)}
	if touched {
		s.touched = append(s.touched, here)
	}
	if same && before.Formulas[a.Formula].Source() != after.Formulas[b.Formula].Source() {
		s.left.trace(grid.TraceCells)
	}
	switch {
	case !same || a.Content == grid.Nothing && b.Content == grid.Nothing:
	case a.Content == grid.Nothing:
		s.stored = append(s.stored, here)
		s.left.trace(grid.TraceResults)
	case b.Content == grid.Nothing:
		s.dropped = append(s.dropped, here)
		s.left.trace(grid.TraceResults)
	case !s.sameContent(a, b):
		s.restated = append(s.restated, here)
		if nearly(before.Value(a), after.Value(b)) {
			s.left.trace(grid.TraceDigits)
		}
	}
	return same
}

func (s *SheetDiff) sameContent(a, b grid.Cell) bool {
	before, after := s.Sheets[Old], s.Sheets[New]
	if before.Book.Date1904 != after.Book.Date1904 && a.Content.IsNumber() && b.Content.IsNumber() && after.Book.Style(b.Style).Format.IsDate() {
		return before.Show(a, before.Value(a)) == after.Show(b, after.Value(b))
	}
	if a.Content == b.Content && a.Content.IsNumber() {
		return true
	}
	v, w := before.Value(a), after.Value(b)
	if before.HoldsPicture(a) != after.HoldsPicture(b) {
		return false
	}
	if v.Kind == formula.Number && w.Kind == formula.Number && sameAt15Digits(v.Num, w.Num) {
		s.left.trace(grid.TraceDigits)
		return true
	}
	if a.Content != b.Content && (!a.Content.IsOwn() || !b.Content.IsOwn()) && v == w {
		s.left.trace(grid.TraceCells)
	}
	return v.Equal(w) || s.diff.DecimalMarksDiffer && grid.SameFigure(v.Str, w.Str, before.Book.Dialect.DecimalComma)
}
