package grid

import (
	"slices"

	"docket/parsers/sheet/formula"
)

// A shortfall is a total whose range stops just short of a new cell.
type shortfall struct {
	total, missed Place
	covers        formula.Area
}

// findShortfalls flags both the totals and the cells that they miss.
func (d *Diff) findShortfalls() {
	if !d.both() {
		return
	}
	grew := map[*SheetDiff]bool{}
	for _, s := range d.Sheets {
		if s.Both() && (s.axes[Rows].added+s.axes[Columns].added > 0 || slices.ContainsFunc(s.typed, func(m Mark) bool { c, _ := s.Cell(Old, m.Spot); return c.Empty() })) {
			grew[s] = true
		}
	}
	for _, home := range d.Sheets {
		if len(grew) == 0 || !home.Both() {
			continue
		}
		for row, c := range home.Sheets[New].formulaCells() {
			f := sited{home.Sheets[New].Formulas[c.Formula], row, int(c.Col)}
			for i := range f.Refs {
				if !f.Refs[i].Totalled {
					continue
				}
				if target := d.target(New, home, f.Refs[i].Where()); grew[target] && !home.fresh(f.row, f.col) {
					home.checkRange(f, i, target)
				}
			}
		}
	}
	for _, s := range d.Sheets {
		if len(s.shortfalls) > 0 {
			s.typed = tidyMarks(s.typed)
		}
	}
}

// fresh reports whether a cell of the new version stands where the old one had nothing.
func (s *SheetDiff) fresh(row, col int) bool {
	if s.Sheets[New].index(row, col) < 0 {
		return false
	}
	oldRow, oldCol := s.axes[Rows].Other(New, row), s.axes[Columns].Other(New, col)
	return oldRow == None || oldCol == None || s.Sheets[Old].index(oldRow, oldCol) < 0
}

// checkRange looks past each end of a range for a new cell of the kind that the range holds.
func (s *SheetDiff) checkRange(f sited, ref int, target *SheetDiff) {
	const mostAcross = 64
	area, sheet := f.Area(ref, f.row, f.col), target.Sheets[New]
	tall, wide := area.Bottom > area.Top, area.Right > area.Left
	for _, step := range steps {
		if step.row != 0 && !tall || step.col != 0 && (tall || !wide) {
			continue
		}
		edge := point{int32(area.Top), int32(area.Left)}
		if step.row > 0 {
			edge.row = int32(area.Bottom)
		} else if step.col > 0 {
			edge.col = int32(area.Right)
		}
		for n := 0; n == 0 || tall && n <= min(area.Right-area.Left, mostAcross); n++ {
			row, col := int(edge.row+step.row), int(edge.col+step.col)+n
			if !target.fresh(row, col) || !sheet.continues(row, col, step) {
				continue
			}
			if target == s && (step.row != 0 && row == f.row || step.col != 0 && col == f.col) || s.slides(f, ref, step) || s.reads(f, target, row, col) {
				break
			}
			found := shortfall{Place{Sheet: s.Sheets[New], Area: formula.CellAt(f.row, f.col)}, Place{Sheet: sheet, Area: formula.CellAt(row, col)}, area}
			s.noteShortfall(s.SpotOf(New, f.row, f.col), found)
			target.noteShortfall(target.SpotOf(New, row, col), found)
			break
		}
	}
}

func (s *SheetDiff) noteShortfall(at Spot, found shortfall) {
	if s.shortfalls == nil {
		s.shortfalls = map[Spot]shortfall{}
	}
	if _, known := s.shortfalls[at]; !known {
		s.shortfalls[at], s.typed = found, append(s.typed, Mark{Spot: at, Flags: FlagRange})
	}
}

// continues reports whether a cell is one more of the figures that lie a step back from it.
func (s *Sheet) continues(row, col int, step point) bool {
	c, inner := s.At(row, col), s.At(row-int(step.row), col-int(step.col))
	figure := func(c Cell) bool { return c.Content.isNumber() || c.Formula != 0 && c.Content == Nothing }
	back := point{-step.row, -step.col}
	return figure(c) && figure(inner) && !totalsOver(s.Formulas[c.Formula], row, col, back) &&
		s.Book.Style(c.Style).Format.IsDate() == s.Book.Style(inner.Style).Format.IsDate()
}

// slides reports whether a range's end moves with a formula filled that way, as a running total's does.
func (s *SheetDiff) slides(f sited, ref int, step point) bool {
	end := f.Refs[ref].To
	if step.row+step.col < 0 {
		end = f.Refs[ref].From
	}
	if step.row != 0 && end.FixedRow || step.col != 0 && end.FixedCol {
		return false
	}
	return f.Like(s.Sheets[New].beside(f.row, f.col, step, 1)) || f.Like(s.Sheets[New].beside(f.row, f.col, step, -1))
}

func (s *SheetDiff) reads(f sited, target *SheetDiff, row, col int) bool {
	for i := range f.Refs {
		if f.Area(i, f.row, f.col).Has(row, col) && s.diff.target(New, s, f.Refs[i].Where()) == target {
			return true
		}
	}
	return false
}
