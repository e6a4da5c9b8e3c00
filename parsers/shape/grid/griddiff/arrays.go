package griddiff

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// surelyNeeds is a formula's form, or Plain where one value may well be meant: from a
// function that picks cells, or from a name for a column, as in =Price*Units.
func surelyNeeds(s *grid.Sheet, f *formula.Formula) calc.Form {
	picks := slices.ContainsFunc([]string{"INDEX(", "OFFSET(", "INDIRECT(", "XLOOKUP(", "CELL("}, func(call string) bool { return strings.Contains(f.Skeleton, call) })
	byName := slices.ContainsFunc(f.Names, func(t formula.Token) bool { return t.Kind == formula.Name && !strings.HasPrefix(t.Text, "_xl") }) &&
		!slices.ContainsFunc(f.Refs, func(r formula.Ref) bool { return r.From != r.To })
	if form := s.FormOf(f); !byName && (form != calc.Spill || !picks) {
		return form
	}
	return calc.Plain
}

// plainSkeletons has those of the old sheet's formulas that are no arrays. One more of them works as they do.
func (s *SheetDiff) plainSkeletons() map[string]bool {
	skeletons := map[string]bool{}
	if before := s.Sheets[Old]; before != nil {
		for _, f := range before.Formulas[1:] {
			skeletons[f.Skeleton] = skeletons[f.Skeleton] || f.Array == nil && s.Sheets[Old].FormOf(f) != calc.Plain
		}
	}
	return skeletons
}

// flagStrayArrays flags the array formulas that were moved without the area that they fill.
func (s *SheetDiff) flagStrayArrays() {
	for _, f := range s.Sheets[New].Formulas[1:] {
		if f.Stated == nil {
			continue
		}
		at := s.SpotOf(New, f.Array.Top, f.Array.Left)
		if _, old := s.Cell(Old, at); old != nil && old.Stated != nil && *old.Stated == *f.Stated {
			continue
		} else if old != nil {
			s.typed = append(s.typed, Mark{Spot: at, Kind: Typed})
		}
		s.find(at, FlagUnadjusted, fmt.Sprintf("This array formula was moved, and the file still says that it fills %s. Excel may call the file damaged.", f.Stated))
	}
}

// markSpills takes the cells that a formula spills into, or no longer does, for results. Nobody typed them.
func (s *SheetDiff) markSpills() {
	if !s.hasSpills() {
		return
	}
	kept := s.Marks[:0]
	for _, m := range s.Marks {
		if m.Kind == Typed && s.spilledAt(m.Spot) {
			m.Kind, m.Flags = Derived, m.Flags&FlagNewError|FlagDerived
			if then, now := s.Result(Old, m.Spot), s.Result(New, m.Spot); then.State != grid.Unknown && now.State != grid.Unknown && grid.SameResult(then.Value, now.Value) {
				continue
			}
		}
		kept = append(kept, m)
	}
	s.Marks = kept
}

// spilledAt reports whether a version has a spilled result at a spot, and neither has anything that was typed.
func (s *SheetDiff) spilledAt(at Spot) (spilled bool) {
	for side, sheet := range s.Sheets {
		c, f := s.Cell(side, at)
		row, col, _ := s.Address(side, at)
		if !c.Empty() && (f == nil || f.Array == nil || f.Array.Top == row && f.Array.Left == col) {
			return false
		}
		spilled = spilled || f != nil && sheet.Spilled(row, c)
	}
	return spilled
}

// flagSpilledLines does the same for the rows and columns that hold nothing else, and so come and go with a spill.
func (s *SheetDiff) flagSpilledLines() {
	if !s.hasSpills() {
		return
	}
	for i := range s.lineAndFeatureEdits {
		e := &s.lineAndFeatureEdits[i]
		direction, from, to, isLine := e.Line()
		if !isLine || from != to || e.Worded() {
			continue
		}
		side := map[bool]int{true: Old, false: New}[s.Pairs[direction][from][New] == None]
		sheet, line := s.Sheets[side], s.Pairs[direction][from][side]
		area, spilled, typed := sheet.LinesArea(direction, line, line), false, false
		for row := area.Top; row <= area.Bottom; row++ {
			for _, c := range sheet.Between(row, area.Left, area.Right) {
				spilled, typed = spilled || sheet.Spilled(row, c), typed || !sheet.Spilled(row, c)
			}
		}
		e.Flags |= when(spilled && !typed, FlagDerived)
	}
}

func (s *SheetDiff) hasSpills() bool {
	return s.Both() && slices.ContainsFunc(s.Sheets[:], func(sheet *grid.Sheet) bool {
		return slices.ContainsFunc(sheet.Formulas[1:], func(f *formula.Formula) bool { return f.Dynamic })
	})
}

// explainSpill says where a result comes from that no formula of its own cell gives.
func (s *SheetDiff) explainSpill(at Spot) string {
	if _, g := s.Cell(New, at); g != nil {
		return fmt.Sprintf("This is a result of the formula in %s.", formula.CellAt(g.Array.Top, g.Array.Left))
	}
	_, f := s.Cell(Old, at)
	return fmt.Sprintf("This was a result of the formula in %s, which no longer spills here.", formula.CellAt(f.Array.Top, f.Array.Left))
}

func explainFlattening(g *formula.Formula) string {
	const cause = "Programs that do not know such formulas do this when they save."
	if g.Array == nil {
		return "This formula spilled its results over the cells beside or below it, and now gives only one. " + cause
	}
	return fmt.Sprintf("This formula spilled as far as its results needed, and is now fixed to %s: further results will be cut off, and fewer will leave errors. %s", g.Array, cause)
}

// explainStorage says how a typed cell's formula is stored otherwise, where its text does not show that.
func explainStorage(f, g *formula.Formula) string {
	switch {
	case g.Dynamic && (f == nil || !f.Dynamic) && !g.Array.Single():
		return "Its results spill over " + g.Array.String() + "."
	case f == nil:
	case f.Array == nil && g.Array != nil:
		return "It is now an array formula."
	case f.Array != nil && g.Array == nil:
		return "It is no longer an array formula."
	case f.Dynamic != g.Dynamic:
		return map[bool]string{true: "It can now spill, if it has several results.", false: "It can no longer spill, should it have several results."}[g.Dynamic]
	case f.Traits&^g.Traits&formula.Unprefixed != 0:
		return "Its functions now have the prefix that Excel needs in a file."
	}
	return ""
}
