package griddiff

import (
	"strings"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// flagCells flags the cells that were typed, and those that came with a new row, column or sheet.
func (s *SheetDiff) flagCells() {
	for i := range s.typed {
		if m := &s.typed[i]; m.Kind == Typed {
			m.Flags |= s.flagsOf(m.Spot)
		} else if s.outOfSight(m.Spot) {
			m.Flags |= FlagHidden
		}
	}
	if s.Sheets[New] == nil || s.Sheets[New].Book.Dialect != nil {
		return
	}
	s.markObscured()
	s.markMeanings()
	for row, c := range s.AddedCells() {
		f := s.Sheets[New].Formulas[c.Formula]
		flags := when(f != nil && f.Traits&formula.External != 0, FlagExternal) | when(s.Both() && s.interruptsFill(row, c), FlagInconsistent)
		if flags != 0 {
			s.typed = append(s.typed, Mark{Spot: s.SpotOf(New, row, int(c.Col)), Flags: flags})
		}
	}
	s.typed = tidyMarks(s.typed)
}

// outOfSight reports whether a spot is out of sight in the newest version that has it.
func (s *SheetDiff) outOfSight(at Spot) bool {
	for _, side := range [2]int{New, Old} {
		if row, col, ok := s.Address(side, at); ok {
			return s.Sheets[side].Conceals(row, col)
		}
	}
	return false
}

func (s *SheetDiff) flagsOf(at Spot) Flags {
	a, f := s.Cell(Old, at)
	b, g := s.Cell(New, at)
	after := s.Sheets[New]
	row, col, _ := s.Address(New, at)
	unreadable := !b.Empty() && (after.Obscured(row, col) != "" || g == nil && after.Show(b, after.Value(b)) == "" && after.Value(b).String() != "")
	_, displaced := s.displacement(at)
	flags := when(s.outOfSight(at) || unreadable, FlagHidden) | when(displaced, FlagDisplaced)
	switch {
	case g != nil:
		wasOdd := f != nil && !s.wasLikeNeighbour(at)
		return flags | when(s.unadjusted(at), FlagUnadjusted) | when(g.Traits&formula.External != 0, FlagExternal) | when(!wasOdd && s.interruptsFill(row, b) || s.differsAtEndOfFill(at), FlagInconsistent)
	case f != nil:
		return flags | when(!b.Empty(), FlagConstant)
	case a.Empty():
		return flags | when(s.interruptsFill(row, b), FlagInconsistent)
	}
	return flags | when(retyped(s.Sheets[Old].Value(a), after.Value(b), after.Book), FlagType)
}

// sameFormulaText reports whether a typed cell's formula reads as it did, and so points at other cells than it did.
func (s *SheetDiff) sameFormulaText(at Spot) bool {
	a, f := s.Cell(Old, at)
	b, g := s.Cell(New, at)
	oldRow, _, _ := s.Address(Old, at)
	row, _, _ := s.Address(New, at)
	return f != nil && g != nil && f.Array == nil == (g.Array == nil) && s.Sheets[Old].Typed(oldRow, a) == s.Sheets[New].Typed(row, b)
}

// retyped reports whether a value turned into one that formulas treat differently.
// Words that give way to a number, as "to come" does, are an ordinary edit.
func retyped(v, w formula.Value, book *grid.Book) bool {
	if book.Dialect != nil {
		digits := v.Str != "" && w.Str != "" && strings.Trim(v.Str, "0123456789") == ""
		return digits && (len(v.Str) > len(w.Str) && strings.TrimLeft(v.Str, "0") == w.Str || len(v.Str) > 11 && strings.Contains(w.Str, "E+"))
	}
	if v.Kind == w.Kind || w.Kind == formula.Empty || v.Kind == formula.Error || w.Kind == formula.Error || w == (formula.Value{Kind: formula.Text}) {
		return false
	}
	return v.Kind != formula.Text || strings.ContainsAny(v.Str, "0123456789") && !strings.ContainsFunc(v.Str, isLetter) || strings.EqualFold(v.Str, w.String())
}

func isLetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

var steps = [4]grid.Point{{Row: -1, Col: 0}, {Row: 1, Col: 0}, {Row: 0, Col: -1}, {Row: 0, Col: 1}}

// formulaBeside returns the formula some steps from a cell, or nil.
func formulaBeside(s *grid.Sheet, row, col int, step grid.Point, n int) *formula.Formula {
	return s.Formulas[s.At(row+n*int(step.Row), col+n*int(step.Col)).Formula]
}

// interruptsFill reports whether a new cell interrupts a formula that is filled on both sides of it.
func (s *SheetDiff) interruptsFill(row int, c grid.Cell) bool {
	sheet, col := s.Sheets[New], int(c.Col)
	own := sheet.Formulas[c.Formula]
	if own == nil && !c.Content.IsNumber() || len(sheet.Formulas) == 1 {
		return false
	}
	for i := 0; i < len(steps); i += 2 {
		first, second := formulaBeside(sheet, row, col, steps[i], 1), formulaBeside(sheet, row, col, steps[i+1], 1)
		if first == nil || len(first.Refs)+len(first.Names) == 0 || !first.Like(second) || first.Like(own) {
			continue
		}
		// A row of its own kind may cross a filled column, and so may a subtotal.
		across := [2]*formula.Formula{formulaBeside(sheet, row, col, steps[2-i], 1), formulaBeside(sheet, row, col, steps[3-i], 1)}
		crosses := own != nil && (own.Like(across[0]) || own.Like(across[1])) && (i > 0 || !first.Like(formulaBeside(sheet, row-1, col, steps[2], 1)) && !first.Like(formulaBeside(sheet, row-1, col, steps[3], 1)))
		if own == nil && i > 0 {
			crosses = sheet.At(row-1, col).Formula == 0 && sheet.At(row+1, col).Formula == 0
		}
		if !crosses && !totalsOver(own, row, col, steps[i]) && !totalsOver(own, row, col, steps[i+1]) {
			return true
		}
	}
	return false
}

// totalsOver reports whether a formula adds up a range that holds its neighbour.
func totalsOver(f *formula.Formula, row, col int, step grid.Point) bool {
	if f == nil {
		return false
	}
	for i, r := range f.Refs {
		if area := f.Area(i, row, col); r.Totalled && r.Scope == nil && !area.Single() && area.Has(row+int(step.Row), col+int(step.Col)) {
			return true
		}
	}
	return false
}

// wasLikeNeighbour reports whether a spot's old formula was like one of its neighbours.
func (s *SheetDiff) wasLikeNeighbour(at Spot) bool {
	row, col, _ := s.Address(Old, at)
	_, own := s.Cell(Old, at)
	for _, step := range steps {
		if own.Like(formulaBeside(s.Sheets[Old], row, col, step, 1)) {
			return true
		}
	}
	return false
}

// differsAtEndOfFill reports whether a formula at the end of a filled range has, alone, stopped being like the rest.
func (s *SheetDiff) differsAtEndOfFill(at Spot) bool {
	_, f := s.Cell(Old, at)
	_, g := s.Cell(New, at)
	oldRow, oldCol, _ := s.Address(Old, at)
	row, col, _ := s.Address(New, at)
	broke := false
	for _, step := range steps {
		next := formulaBeside(s.Sheets[New], row, col, step, 1)
		if f == nil || g.Like(next) {
			return false
		}
		broke = broke || next != nil && next.Like(formulaBeside(s.Sheets[New], row, col, step, 2)) && !totalsOver(g, row, col, step) &&
			f.Like(formulaBeside(s.Sheets[Old], oldRow, oldCol, step, 1)) && f.Like(formulaBeside(s.Sheets[Old], oldRow, oldCol, step, 2))
	}
	return broke
}
