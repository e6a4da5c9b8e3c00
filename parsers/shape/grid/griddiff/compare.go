package griddiff

import (
	"slices"
	"sync"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/shape/grid/recalc"
)

// Compare compares two books, either of which may be nil. Results that are old or absent
// are worked out as far as a small, fixed amount of work allows; Refine does the rest.
func Compare(before, after *grid.Book) *Diff {
	d := compareTyped(before, after)
	d.results = d.consequences()
	d.finish(grid.QuickSteps)
	d.refined = sync.OnceValue(d.refine)
	return d
}

// ConsequencesOf finds the results that the differences between two books reach, and those
// that some cells of the new one do, whether or not they differ.
func ConsequencesOf(before, after *grid.Book, cells []grid.Place) *recalc.Consequences {
	d := compareTyped(before, after)
	for _, cell := range cells {
		s := d.Of(New, cell.Sheet)
		s.touched = append(s.touched, grid.Point{Row: int32(cell.Area.Top), Col: int32(cell.Area.Left)})
	}
	return d.consequences()
}

// compareTyped compares all but formulas' results.
func compareTyped(before, after *grid.Book) *Diff {
	d := &Diff{Alignment: gridmatch.Align(before, after)}
	for _, pair := range d.Alignment.Sheets {
		d.Sheets = append(d.Sheets, &SheetDiff{SheetPair: pair, diff: d})
	}
	d.each((*SheetDiff).compareCells)
	d.realign()
	d.each((*SheetDiff).flagCells)
	d.each((*SheetDiff).flagFormulas)
	d.findShortRanges()
	d.each((*SheetDiff).listLineEdits)
	d.each((*SheetDiff).flagSpilledLines)
	d.compareFeaturesAndParts()
	d.noteMissedLines()
	d.noteCopies()
	return d
}

func (d *Diff) each(work func(*SheetDiff)) {
	d.Each(func(pair *gridmatch.SheetPair) { work(d.Sheets[pair.Index]) })
}

func (d *Diff) consequences() *recalc.Consequences {
	changes := make([]recalc.SheetChanges, len(d.Sheets))
	for i, s := range d.Sheets {
		refiltered := s.Sheets[New] != nil && slices.ContainsFunc(s.lineAndFeatureEdits, func(e Edit) bool { return e.What == WhatRow && e.worded != nil })
		changes[i] = recalc.SheetChanges{Touched: s.touched, Restated: s.restated, Refiltered: refiltered}
		for _, m := range s.typed {
			if m.Kind == Typed {
				changes[i].Typed = append(changes[i].Typed, m.Spot)
			}
		}
	}
	return recalc.Find(d.Alignment, changes)
}

// finish works out results, and from them the Marks and the Edits.
func (d *Diff) finish(steps int) {
	d.results = d.results.Calculate(steps)
	d.each(func(s *SheetDiff) {
		s.Marks, s.unlistedUnknown, s.unstored = slices.Clone(s.typed), 0, 0
		if s.Sheets[New] != nil && s.Sheets[New] != s.Sheets[Old] {
			s.markResults()
			s.markSpills()
		}
		s.listCellEdits()
	})
	d.pivotNotes, d.resultNotes = d.oldPivots(), d.storedResults()
}

// Coverage is how much is known of the results that the changes reach.
func (d *Diff) Coverage() recalc.Coverage { return d.results.Coverage() }

// Unfinished reports whether Refine has anything to do.
func (d *Diff) Unfinished() bool { return d.results.Unfinished() }

// Refine returns the comparison with all the results that Docket can work out.
// It returns d itself if that has them.
func (d *Diff) Refine() doc.Comparison {
	if !d.Unfinished() {
		return d
	}
	return d.refined()
}

func (d *Diff) refine() (refined doc.Comparison) {
	defer func() {
		if recover() != nil {
			refined = d // Its results are marked as unknown, which is still true.
		}
	}()
	next := *d
	next.Sheets = make([]*SheetDiff, len(d.Sheets))
	for i, s := range d.Sheets {
		next.Sheets[i] = new(*s)
		next.Sheets[i].diff = &next
	}
	next.finish(grid.FullSteps)
	return &next
}

// realign tries again on sheets where many formulas seem changed. Rows that hold
// only formulas all look alike, and their results can tell them apart.
func (d *Diff) realign() {
	const suspicious = 3
	again := false
	for _, s := range d.Sheets {
		changed := 0
		for _, m := range s.typed {
			if _, f := s.Cell(New, m.Spot); f != nil && m.Kind == Typed {
				changed++
			}
		}
		if changed < suspicious {
			continue
		}
		first, firstPair, firstCost := *s, *s.SheetPair, s.cost()
		s.PairLines(true)
		s.compareCells()
		if s.cost() < firstCost && s.Axes[grid.Columns].ChangeCount() <= firstPair.Axes[grid.Columns].ChangeCount() && (len(s.Displaced) > 0 || len(firstPair.Displaced) == 0) {
			again = true
		} else {
			*s, *s.SheetPair = first, firstPair
		}
	}
	if again {
		d.FindRedefined()
		d.each((*SheetDiff).compareCells)
	}
}

func (s *SheetDiff) cost() int {
	return len(s.typed) + s.Axes[grid.Rows].ChangeCount() + s.Axes[grid.Columns].ChangeCount()
}
