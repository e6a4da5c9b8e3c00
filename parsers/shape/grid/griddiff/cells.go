package griddiff

import (
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
)

// compareCells compares the cells that the alignment pairs.
func (s *SheetDiff) compareCells() {
	s.typed, s.touched, s.restated, s.restyling = nil, nil, nil, restyling{}
	if !s.Both() || s.Sheets[Old] == s.Sheets[New] {
		return
	}
	before, after, cols := s.Sheets[Old], s.Sheets[New], s.Axes[grid.Columns]
	styles := grid.NewStyleMatcher(before.Book, after.Book)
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
				}
				continue
			}
			met++
			a := olds[i]
			same := s.sameCell(p[Old], p[New], a, b)
			if !same {
				s.typed = append(s.typed, Mark{Spot: spot, Kind: Typed})
			}
			differing := styles.Differences(a.Style, b.Style)
			if same && !b.Content.IsNumber() && before.RichTextSum(a) != after.RichTextSum(b) {
				differing |= grid.AspectFont
			}
			if differing != 0 {
				s.restyle(spot, differing, a, b)
			}
		}
		if met < len(olds) {
			s.markCleared(int32(at), olds, p[New])
		}
		s.compareBlanks(int32(at), p[Old], p[New], styles)
	}
	s.typed = tidyMarks(s.typed)
}

func (s *SheetDiff) markCleared(at int32, olds []grid.Cell, newRow int) {
	cols := s.Axes[grid.Columns]
	for _, a := range olds {
		col := cols.Other(Old, int(a.Col))
		if col != None && s.Sheets[New].IndexOf(newRow, col) < 0 && (a.Formula != 0 || s.Sheets[Old].Value(a) != formula.Value{Kind: formula.Text}) {
			s.typed = append(s.typed, Mark{Spot: Spot{Row: at, Col: cols.Positions[Old][a.Col]}, Kind: Typed})
		}
	}
}

// sameCell reports whether the same was typed in two cells, and takes note of
// formulas whose result may differ all the same.
func (s *SheetDiff) sameCell(oldRow, newRow int, a, b grid.Cell) bool {
	before, after := s.Sheets[Old], s.Sheets[New]
	if a.Formula == 0 || b.Formula == 0 {
		return before.IsConstant(a) && after.IsConstant(b) && s.sameContent(a, b)
	}
	same, touched := s.diff.SameFormula(s.SheetPair, gridmatch.CellFormula{Formula: before.Formulas[a.Formula], Row: oldRow, Col: int(a.Col)}, gridmatch.CellFormula{Formula: after.Formulas[b.Formula], Row: newRow, Col: int(b.Col)})
	here := grid.Point{Row: int32(newRow), Col: int32(b.Col)}
	if touched {
		s.touched = append(s.touched, here)
	}
	if same && a.Content != grid.Nothing && b.Content != grid.Nothing && !s.sameContent(a, b) {
		s.restated = append(s.restated, here)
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
	return v.Equal(w) || s.diff.DecimalMarksDiffer && grid.SameFigure(v.Str, w.Str, before.Book.Dialect.DecimalComma)
}
