package gridedit

import (
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
)

// A trimmer undoes changes in the new version of a Diff.
type trimmer struct {
	*griddiff.Diff
	plan Plan
	// undone holds the spots, and the whole rows and columns, that the plan puts back.
	undone map[*griddiff.SheetDiff]map[gridmatch.Spot]bool
	// lostLinks has the old areas of the links that went with the text of their cells.
	lostLinks map[*griddiff.SheetDiff]map[gridmatch.Spot]formula.Area
}

// planTrim plans the undoing, in ours, of its changes at some places: cells, and rows or
// columns that shifted nothing. It reports whether that leaves no change at all.
func planTrim(base, ours *grid.Book, locators []string) (plan Plan, all bool, err error) {
	t := &trimmer{Diff: griddiff.Compare(base, ours), undone: map[*griddiff.SheetDiff]map[gridmatch.Spot]bool{}}
	t.lostLinks = map[*griddiff.SheetDiff]map[gridmatch.Spot]formula.Area{}
	for _, s := range t.Sheets {
		t.undone[s], t.lostLinks[s] = map[gridmatch.Spot]bool{}, map[gridmatch.Spot]formula.Area{}
		for i := range s.Edits {
			if e := &s.Edits[i]; s.WentWithText(e) {
				place, _, _ := base.ParsePlace(s.Change(e).Locator) // The diff named it.
				t.lostLinks[s][e.From] = place.Area
			}
		}
	}
	for _, locator := range locators {
		if err := t.choose(locator); err != nil {
			return Plan{}, false, err
		}
	}
	if t.leavesNothing() {
		return Plan{}, true, nil
	}
	for _, s := range t.Sheets {
		if err := t.undo(s); err != nil {
			return Plan{}, false, err
		}
	}
	t.plan.dropSpilledResults()
	t.plan.shrink(base, ours)
	return t.plan, false, nil
}

// choose takes the change that has a locator or, failing that, those within the place.
func (t *trimmer) choose(locator string) error {
	found, derived := false, false
	place, _, err := t.Books[New].ParsePlace(locator)
	for _, exact := range [2]bool{true, false} {
		for _, s := range t.Sheets {
			for i := range s.Edits {
				e := &s.Edits[i]
				if s.WentWithText(e) || exact && s.Change(e).Locator != locator || !exact && (err != nil || place.Sheet != s.Sheets[New]) {
					continue
				}
				for at := range e.Spots() {
					if !exact && !place.Whole && !within(s, at, place.Area) {
						continue
					}
					derived = derived || e.Flags&griddiff.FlagDerived != 0
					if e.Worded() || e.Op == doc.OpMove {
						return fmt.Errorf("the change at %s cannot be left out by itself, since it is not to plain cells. %s", locator, s.Change(e).Detail)
					} else if e.Flags&griddiff.FlagDerived == 0 {
						t.undone[s][at], found = true, true
					}
				}
			}
		}
		if found {
			return nil
		}
	}
	if derived {
		return fmt.Errorf("%s only follows from other changes: leave those out", locator)
	} else if err != nil {
		return err
	}
	return fmt.Errorf("nothing changed at %s", locator)
}

// within reports whether an area of the new version holds a cell, or all the cells of a new row or column.
func within(s *griddiff.SheetDiff, at gridmatch.Spot, area formula.Area) bool {
	if row, col, ok := s.Address(New, at); ok || at.Row < 0 == (at.Col < 0) {
		return ok && area.Has(row, col)
	}
	direction, i := grid.Rows, at.Row
	if at.Row < 0 {
		direction, i = grid.Columns, at.Col
	}
	index, met := s.Pairs[direction][i][New], false
	for row, c := range s.AddedCells() {
		if [2]int{row, int(c.Col)}[direction] == index && !s.Sheets[New].Spilled(row, c) {
			met = true
			if !area.Has(row, int(c.Col)) {
				return false
			}
		}
	}
	return met
}

func (t *trimmer) leavesNothing() bool {
	kept := func(c doc.Change) bool {
		return c.What != doc.WhatSaving && !c.Derived()
	}
	for _, s := range t.Sheets {
		for _, e := range s.Edits {
			for at := range e.Spots() {
				if e.Flags&griddiff.FlagDerived == 0 && (e.Worded() && !s.WentWithText(&e) || e.Op == doc.OpMove || !t.undone[s][at]) {
					return false
				}
			}
		}
	}
	return !t.UnseenContent() && !slices.ContainsFunc(t.Notes(), kept)
}

func (t *trimmer) undo(s *griddiff.SheetDiff) error {
	done := map[gridmatch.Spot]bool{}
	for i := range s.Edits {
		e := &s.Edits[i]
		for at := range e.Spots() {
			if !t.undone[s][at] || done[at] || e.Worded() || e.Flags&griddiff.FlagDerived != 0 {
				continue
			}
			done[at] = true
			why := ""
			if direction, _, _, isLine := e.Line(); isLine {
				why = t.undoLine(s, direction, int(max(at.Row, at.Col)))
			} else {
				oldRow, oldCol, _ := s.Address(Old, at)
				row, col, _ := s.Address(New, at)
				why = t.restore(s, oldRow, oldCol, grid.Point{Row: int32(row), Col: int32(col)})
			}
			if why != "" {
				return fmt.Errorf("the change at %s cannot be left out: %s", s.Change(e).Locator, why)
			}
		}
	}
	return nil
}

func (t *trimmer) restore(s *griddiff.SheetDiff, oldRow, oldCol int, to grid.Point) (why string) {
	w, why := carryCell(s, s.Sheets[Old], oldRow, oldCol, to)
	if code := s.Sheets[Old].FormatAt(oldRow, oldCol).Code; code != w.Sheet.FormatAt(w.Row, w.Col).Code {
		w.Format = code
	}
	if link, lost := t.lostLinks[s][s.SpotOf(Old, oldRow, oldCol)]; lost {
		w.LinkFrom = grid.Place{Sheet: s.Sheets[Old], Area: link}
	}
	t.plan.Writes = append(t.plan.Writes, w)
	return why
}

func (t *trimmer) undoLine(s *griddiff.SheetDiff, direction, at int) (why string) {
	p, sheet := s.Pairs[direction][at], s.Sheets[New]
	switch {
	case !s.Unshifted(grid.Rows) || !s.Unshifted(grid.Columns):
		return "rows or columns shifted, and formulas and formats shifted with them"
	default:
		for k := range len(s.Pairs[1-direction]) {
			row, col := max(p[Old], p[New]), k
			if direction == grid.Columns {
				row, col = col, row
			}
			if why == "" && (!sheet.At(row, col).Empty() || !s.Sheets[Old].At(row, col).Empty()) {
				why = t.restore(s, row, col, grid.Point{Row: int32(row), Col: int32(col)})
			}
		}
	}
	return why
}
