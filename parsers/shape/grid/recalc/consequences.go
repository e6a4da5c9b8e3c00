// Package recalc finds the formulas that a change to a grid reaches, and works out
// their results where that can be trusted.
package recalc

import (
	"slices"

	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
)

// The two versions, as indexes, and the index of a row or column that one lacks.
const (
	Old  = gridmatch.Old
	New  = gridmatch.New
	None = gridmatch.None
)

// SheetChanges are the differences in one pair of sheets that can alter a result.
type SheetChanges struct {
	// Typed are the cells that were filled, cleared or changed, in reading order.
	Typed []gridmatch.Spot
	// Touched are formulas that stayed while their ranges gained, lost or shuffled cells, and
	// Restated those whose stored result differs. Both are in the new version.
	Touched, Restated []grid.Point
	// Refiltered is set if rows were hidden, shown or sorted.
	Refiltered bool
}

// Consequences are the results of two versions, given what changed between them. They are immutable.
type Consequences struct {
	alignment *gridmatch.Alignment
	// changes has an entry for each pair of sheets.
	changes []SheetChanges
	// outdated marks, by sheet and cell index of the new version, the formulas that a change reaches.
	outdated [][]reached
	// spilled are the places that array formulas were found to have grown into.
	spilled []grid.Place
	// worked stand in for each version's stored results.
	worked [2]*grid.Results
	// tried has what volatile formulas gave on one trial.
	tried *grid.Results
	// distrusted is set if the new version claims to be calculated, and was found not to be.
	distrusted bool
	unfinished bool
}

// reached is how a change reaches a formula, if it does.
type reached uint8

const (
	throughOthers reached = iota + 1
	directly
)

// Find marks the formulas of the new version whose results a change may reach, and works
// none out. changes has an entry for each pair of sheets.
func Find(a *gridmatch.Alignment, changes []SheetChanges) *Consequences {
	c := &Consequences{alignment: a, changes: changes}
	for side, book := range a.Books {
		if book != nil {
			c.worked[side] = grid.NewResults(book)
		}
	}
	c.mark()
	return c
}

func (c *Consequences) mark() {
	a, after := c.alignment, c.alignment.Books[New]
	if after == nil || after == a.Books[Old] || !after.HasFormulas() {
		return
	}
	c.outdated = make([][]reached, len(after.Sheets))
	places := slices.Clone(c.spilled)
	for _, s := range a.Sheets {
		if s.Sheets[New] != nil {
			places = c.appendChanged(places, s)
		}
	}
	changed := len(places) > 0 || slices.ContainsFunc(a.Sheets, (*gridmatch.SheetPair).Rearranged)
	refiltered := slices.ContainsFunc(c.changes, func(s SheetChanges) bool { return s.Refiltered })
	repivoted := slices.ContainsFunc(after.Sheets, func(s *grid.Sheet) bool { return changesPivot(s, places) })
	if changed || refiltered || a.AnyRedefined() {
		after.Downstream(places, func(f *formula.Formula) bool {
			return changed && f.Traits&formula.Indirect != 0 || refiltered && f.Traits&formula.Filtered != 0 ||
				repivoted && f.Traits&formula.Pivoted != 0 || slices.ContainsFunc(f.Names, a.Redefined)
		}, func(s *grid.Sheet, i int, direct bool) {
			if mark := &c.outdated[s.Index][i]; direct {
				*mark = directly
			} else if *mark == 0 {
				*mark = throughOthers
			}
		})
	}
}

func changesPivot(s *grid.Sheet, changed []grid.Place) bool {
	return slices.ContainsFunc(s.Features, func(f grid.Feature) bool {
		return f.What == grid.WhatPivot && slices.ContainsFunc(changed, func(p grid.Place) bool { return p.Sheet == s && slices.ContainsFunc(f.Areas, p.Area.Meets) })
	})
}

// eachOutdated visits the formulas that a change reaches, in the order of the workbook.
func (c *Consequences) eachOutdated(visit func(s *grid.Sheet, row, i int)) {
	for n, marks := range c.outdated {
		s, i := c.alignment.Books[New].Sheets[n], 0
		for row := 0; i < len(marks); row++ {
			for end := i + len(s.Row(row)); i < end; i++ {
				if marks[i] != 0 {
					visit(s, row, i)
				}
			}
		}
	}
}

// Spills lists the array formulas of the new version that fill other cells than its file has for them.
func (c *Consequences) Spills() []*grid.Spill {
	if c.worked[New] == nil {
		return nil
	}
	return c.worked[New].Spills
}

// appendChanged adds the places of a sheet's new version that changed, and marks the formulas among them.
func (c *Consequences) appendChanged(places []grid.Place, s *gridmatch.SheetPair) []grid.Place {
	sheet, changes := s.Sheets[New], c.changes[s.Index]
	if len(sheet.Formulas) > 1 {
		c.outdated[sheet.Index] = make([]reached, sheet.Count())
	}
	add := func(row, col int) {
		if i := sheet.IndexOf(row, col); i >= 0 && sheet.ByIndex(i).Formula != 0 {
			c.outdated[sheet.Index][i] = directly
		}
		places = append(places, grid.Place{Sheet: sheet, Area: formula.CellAt(row, col)})
	}
	for _, at := range changes.Typed {
		row, col, _ := s.Address(New, at)
		add(row, col)
	}
	for _, at := range changes.Touched {
		add(int(at.Row), int(at.Col))
	}
	if !c.recalculated() && !sheet.Book.WantsCalculation {
		for _, at := range changes.Restated {
			add(int(at.Row), int(at.Col))
		}
	}
	for direction, x := range s.Axes {
		for i := 0; i < x.Len(New) && x.Added > 0; i++ {
			if x.Other(New, i) == None {
				places = append(places, grid.Place{Sheet: sheet, Area: sheet.LinesArea(direction, i, i)})
			}
		}
	}
	for row, cell := range s.AddedCells() {
		if cell.Formula != 0 {
			c.outdated[sheet.Index][sheet.IndexOf(row, int(cell.Col))] = directly
		}
	}
	return places
}

// recalculated reports whether a spreadsheet program saved the new version. A
// library that only edits a file leaves the old program's name and time in it.
func (c *Consequences) recalculated() bool {
	before, after := c.alignment.Books[Old], c.alignment.Books[New]
	return after.Calculated && !c.distrusted && (before == nil || !before.Calculated || before.Saved != after.Saved)
}

// Outdated reports whether a change reaches a formula of the new version, given its cell's index.
func (c *Consequences) Outdated(s *grid.Sheet, i int) bool {
	return c.outdated != nil && c.outdated[s.Index] != nil && c.outdated[s.Index][i] != 0
}

// Unfinished reports whether there are results that a larger budget could work out.
func (c *Consequences) Unfinished() bool { return c.unfinished }

// At returns the value of a version's cell, by its row and its index or -1.
func (c *Consequences) At(s *gridmatch.SheetPair, side, row, i int) grid.Result {
	if i < 0 {
		return grid.Result{}
	}
	sheet := s.Sheets[side]
	cell := sheet.ByIndex(i)
	if cell.Formula == 0 {
		return grid.Result{Value: sheet.Value(cell)}
	}
	if side == Old {
		return c.worked[Old].At(sheet, i)
	}
	if r, ok := c.worked[New].Get(sheet, i); ok {
		return r
	}
	switch outdated := c.Outdated(sheet, i); {
	case !sheet.LacksResult(cell) && (!outdated || c.recalculated()):
		return grid.Result{Value: sheet.Value(cell)}
	case !outdated && s.Both():
		oldRow, j := s.Counterpart(row, cell)
		return c.At(s, Old, oldRow, j)
	}
	return grid.Result{State: grid.Unknown}
}
