package griddiff

import (
	"fmt"
	"slices"

	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
)

// A staleAddress is the same in both versions, though the cells that it meant are no longer there.
type staleAddress struct {
	on   *gridmatch.SheetPair
	area formula.Area
}

// staleReference finds a reference of a formula that did not follow its cells. Of several, it prefers one that is a mistake.
func (d *Diff) staleReference(home *gridmatch.SheetPair, f, g gridmatch.CellFormula) (found staleAddress, ok bool) {
	if f.Formula == nil || g.Formula == nil || f.Skeleton != g.Skeleton || len(f.Refs) != len(g.Refs) {
		return found, false
	}
	for i := range f.Refs {
		area, on := f.Area(i, f.Row, f.Col), d.Target(Old, home, f.Refs[i].Where())
		if on == nil || on != d.Target(New, home, g.Refs[i].Where()) || area != g.Area(i, g.Row, g.Col) {
			continue
		}
		for _, each := range d.Targets(home, g.Refs[i].Where()) {
			if each.SameArea(area, area) {
				continue
			}
			if found, ok = (staleAddress{each, area}), true; found.isMistake() {
				return found, true
			}
		}
	}
	return found, ok
}

func (s *SheetDiff) staleReferenceAt(at Spot) (staleAddress, bool) {
	var sites [2]gridmatch.CellFormula
	for side := range sites {
		_, sites[side].Formula = s.Cell(side, at)
		sites[side].Row, sites[side].Col, _ = s.Address(side, at)
	}
	return s.diff.staleReference(s.SheetPair, sites[Old], sites[New])
}

// isMistake reports whether inserted, deleted or moved rows or columns pushed the cells away. An address
// may be meant to stay over rows that are sorted or written over, and over a window of periods that rolls on.
func (a staleAddress) isMistake() bool {
	after := a.on.Sheets[New]
	if f := after.Formulas[after.At(a.area.Top, a.area.Left).Formula]; f != nil && f.Dynamic && f.Array.Has(a.area.Bottom, a.area.Right) && after.Spilled(a.area.Top, after.At(a.area.Top, a.area.Left)) &&
		a.on.SameArea(formula.CellAt(f.Array.Top, f.Array.Left), formula.CellAt(f.Array.Top, f.Array.Left)) {
		return false // The results of a formula that spills take each other's places.
	}
	for direction, ends := range [2][2]int{{a.area.Top, a.area.Bottom}, {a.area.Left, a.area.Right}} {
		x := a.on.Axes[direction]
		shifted := func(i int) bool {
			return slices.ContainsFunc([]int{x.Other(Old, i), x.Other(New, i)}, func(other int) bool { return other != None && other != i })
		}
		whole := ends == [2]int{0, [2]int{formula.MaxRows, formula.MaxCols}[direction] - 1}
		if !whole && (shifted(ends[0]) || shifted(ends[1])) && (direction == grid.Columns || !x.Reordered()) && !a.rolls(direction) {
			return true
		}
	}
	return false
}

// rolls reports whether as many periods were dropped as were added.
func (a staleAddress) rolls(direction int) bool {
	x, before := a.on.Axes[direction], a.on.Sheets[Old]
	if x.Added == 0 || x.Added != x.Removed {
		return false
	}
	at := [2]int{a.area.Top, a.area.Left}
	at[direction] = x.FirstRemoved
	label := labelCell(before, direction, at[grid.Rows], at[grid.Columns])
	return periodOf(before, label) != noPeriod || label.Content.IsNumber()
}

// effect says what the address holds now, and what became of the cells that it meant.
func (a staleAddress) effect(verb string, home *grid.Sheet) string {
	before, after := a.on.Sheets[Old], a.on.Sheets[New]
	then, now := areaLabel(before, a.area), areaLabel(after, a.area)
	said := verb + " " + spellArea(after, a.area, home)
	if now != "" && now != then {
		said += ", which is now " + now
	}
	subject := "What was there"
	if then != "" && then != now {
		subject += ", " + then + ","
	}
	went, ok := a.on.CarryArea(a.area)
	switch went = wholeLike(went, a.area); {
	case !ok:
		return fmt.Sprintf("%s. %s was removed.", said, subject)
	case went != a.area && went.Union(a.area) == went:
		return fmt.Sprintf("%s. %s now fills %s, so its end is left out.", said, subject, spellArea(after, went, home))
	}
	return fmt.Sprintf("%s. %s is now in %s.", said, subject, spellArea(after, went, home))
}

// wholeLike gives an area the whole columns or rows of another.
func wholeLike(a, model formula.Area) formula.Area {
	if model.Top == 0 && model.Bottom == formula.MaxRows-1 {
		a.Top, a.Bottom = model.Top, model.Bottom
	}
	if model.Left == 0 && model.Right == formula.MaxCols-1 {
		a.Left, a.Right = model.Left, model.Right
	}
	return a
}

// spellArea spells an area as a formula on a sheet, or on none, would.
func spellArea(s *grid.Sheet, a formula.Area, home *grid.Sheet) string {
	text := a.String()
	if a.Top == 0 && a.Bottom == formula.MaxRows-1 {
		text = formula.Column(a.Left) + ":" + formula.Column(a.Right)
	} else if a.Left == 0 && a.Right == formula.MaxCols-1 {
		text = fmt.Sprintf("%d:%d", a.Top+1, a.Bottom+1)
	}
	if s != home {
		text = formula.QuoteSheet(s.Name) + "!" + text
	}
	return text
}

// unadjusted reports whether a typed cell's formula was left behind by the cells that it reads, on any sheet.
// Libraries do this when they insert or delete a row.
func (s *SheetDiff) unadjusted(at Spot) bool {
	stale, ok := s.staleReferenceAt(at)
	oldRow, oldCol, _ := s.Address(Old, at)
	row, col, _ := s.Address(New, at)
	return ok && (stale.isMistake() || (oldRow != row || oldCol != col) && s.sameFormulaText(at))
}

func (s *SheetDiff) explainUnadjusted(at Spot) string {
	if stale, ok := s.staleReferenceAt(at); ok {
		return "The formula was not adjusted when cells moved: " + stale.effect("it still reads", s.Sheets[New])
	}
	return ""
}

// stayed reports whether two features have the same address and the same words, wherever their cells went.
func stayed(a, b *grid.Feature) bool {
	return len(a.Areas) > 0 && slices.Equal(a.Areas, b.Areas) && a.Describe() == b.Describe()
}

// leftBehind tells of a feature that kept an address, its own or one that it reads, while the cells moved. It is "" for any other.
func (d *Diff) leftBehind(home *SheetDiff, subject string, before, after *grid.Feature) (string, Flags) {
	var pair *gridmatch.SheetPair
	if home != nil {
		pair = home.SheetPair
	}
	for _, area := range before.Areas {
		if stale := (staleAddress{pair, area}); !floats(before) && slices.Equal(before.Areas, after.Areas) && !home.SameArea(area, area) {
			// A merged title that is a column short is no mistake of consequence.
			corner := formula.CellAt(area.Top, area.Left)
			harmless := before.What == grid.WhatMerge && home.SameArea(corner, corner)
			return prose.Capital(subject) + " stayed where it was when cells moved: " + stale.effect("it is still on", pair.Sheets[New]), when(stale.isMistake() && !harmless, FlagUnadjusted)
		}
	}
	site := func(code *formula.Formula) gridmatch.CellFormula {
		row, col := code.Origin()
		return gridmatch.CellFormula{Formula: code, Row: row, Col: col}
	}
	for i := range min(len(before.Formulas), len(after.Formulas)) {
		for _, r := range after.Formulas[i].Refs {
			if to := r.Where(); to.Sheet != "" && d.Target(New, pair, to) == nil && d.Target(Old, pair, to) != nil {
				return prose.Capital(subject) + " was not adjusted: it still reads the sheet " + to.Sheet + ", which was renamed or removed.", FlagUnadjusted
			}
		}
		if stale, ok := d.staleReference(pair, site(before.Formulas[i]), site(after.Formulas[i])); ok && (stale.isMistake() || before.Describe() == after.Describe()) {
			return prose.Capital(subject) + " was not adjusted when cells moved: " + stale.effect("it still reads", nil), when(stale.isMistake(), FlagUnadjusted)
		}
	}
	return "", 0
}
