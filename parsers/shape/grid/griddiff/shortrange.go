package griddiff

import (
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
)

// findShortRanges flags both the totals and the cells that they miss.
func (d *Diff) findShortRanges() {
	if !d.Both() {
		return
	}
	grew := map[*gridmatch.SheetPair]bool{}
	for _, s := range d.Sheets {
		if s.grew() {
			grew[s.SheetPair] = true
		}
	}
	for _, home := range d.Sheets {
		if len(grew) == 0 || !home.Both() {
			continue
		}
		for row, c := range home.Sheets[New].FormulaCells() {
			f := gridmatch.CellFormula{Formula: home.Sheets[New].Formulas[c.Formula], Row: row, Col: int(c.Col)}
			for i := range f.Refs {
				if !f.Refs[i].Totalled {
					continue
				}
				if target := d.Target(New, home.SheetPair, f.Refs[i].Where()); grew[target] && !home.NewlyFilled(f.Row, f.Col) {
					home.checkRange(f, i, d.Sheets[target.Index])
				}
			}
		}
	}
	for _, s := range d.Sheets {
		if len(s.shortRanges) > 0 {
			s.typed = tidyMarks(s.typed)
		}
	}
}

// checkRange looks past each end of a range for a new cell of the kind that the range holds.
func (s *SheetDiff) checkRange(f gridmatch.CellFormula, ref int, target *SheetDiff) {
	const mostAcross = 64
	area, sheet := f.Area(ref, f.Row, f.Col), target.Sheets[New]
	tall, wide := area.Bottom > area.Top, area.Right > area.Left
	for _, step := range steps {
		if step.Row != 0 && !tall || step.Col != 0 && (tall || !wide) {
			continue
		}
		edge := grid.Point{Row: int32(area.Top), Col: int32(area.Left)}
		if step.Row > 0 {
			edge.Row = int32(area.Bottom)
		} else if step.Col > 0 {
			edge.Col = int32(area.Right)
		}
		for n := 0; n == 0 || tall && n <= min(area.Right-area.Left, mostAcross); n++ {
			row, col := int(edge.Row+step.Row), int(edge.Col+step.Col)+n
			if !target.NewlyFilled(row, col) || !continuesRange(sheet, row, col, step) {
				continue
			}
			if target == s && (step.Row != 0 && row == f.Row || step.Col != 0 && col == f.Col) || s.slides(f, ref, step) || s.reads(f, target, row, col) {
				break
			}
			found := shortRange{grid.Place{Sheet: s.Sheets[New], Area: formula.CellAt(f.Row, f.Col)}, grid.Place{Sheet: sheet, Area: formula.CellAt(row, col)}, area}
			s.noteShortRange(s.SpotOf(New, f.Row, f.Col), found)
			target.noteShortRange(target.SpotOf(New, row, col), found)
			break
		}
	}
}

func (s *SheetDiff) noteShortRange(at Spot, found shortRange) {
	if s.shortRanges == nil {
		s.shortRanges = map[Spot]shortRange{}
	}
	if _, known := s.shortRanges[at]; !known {
		s.shortRanges[at], s.typed = found, append(s.typed, Mark{Spot: at, Flags: FlagRange})
	}
}

// continuesRange reports whether a cell is one more of the figures that lie a step back from it.
func continuesRange(s *grid.Sheet, row, col int, step grid.Point) bool {
	c, inner := s.At(row, col), s.At(row-int(step.Row), col-int(step.Col))
	back := grid.Point{Row: -step.Row, Col: -step.Col}
	return isFigure(c) && isFigure(inner) && !totalsOver(s.Formulas[c.Formula], row, col, back) &&
		s.Book.Style(c.Style).Format.IsDate() == s.Book.Style(inner.Style).Format.IsDate()
}

// slides reports whether a range's end moves with a formula filled that way, as a running total's does.
func (s *SheetDiff) slides(f gridmatch.CellFormula, ref int, step grid.Point) bool {
	end := f.Refs[ref].To
	if step.Row+step.Col < 0 {
		end = f.Refs[ref].From
	}
	if step.Row != 0 && end.FixedRow || step.Col != 0 && end.FixedCol {
		return false
	}
	return f.Like(formulaBeside(s.Sheets[New], f.Row, f.Col, step, 1)) || f.Like(formulaBeside(s.Sheets[New], f.Row, f.Col, step, -1))
}

func (s *SheetDiff) reads(f gridmatch.CellFormula, target *SheetDiff, row, col int) bool {
	for i := range f.Refs {
		if f.Area(i, f.Row, f.Col).Has(row, col) && s.diff.Target(New, s.SheetPair, f.Refs[i].Where()) == target.SheetPair {
			return true
		}
	}
	return false
}
