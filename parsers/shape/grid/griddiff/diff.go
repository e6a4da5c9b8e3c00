// Package griddiff compares two grids: it lists what changed, flags what a reviewer
// should look at, and puts both in words.
package griddiff

import (
	"iter"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/shape/grid/recalc"
	"docket/parsers/sheet/formula"
)

// The two versions, as indexes, and the index of a row or column that one lacks.
const (
	Old  = gridmatch.Old
	New  = gridmatch.New
	None = gridmatch.None
)

// A Spot is a row and a column of a SheetDiff, counted among those of both versions.
type Spot = gridmatch.Spot

// A Diff is the comparison of two books, of which one may be nil. It is immutable.
type Diff struct {
	*gridmatch.Alignment
	// Sheets has an entry for each of the alignment's.
	Sheets []*SheetDiff

	results *recalc.Consequences
	refined func() doc.Comparison
	notes   []doc.Change
	unseen  []doc.Unseen
	// pivotNotes depend on formulas' results, as other notes do not.
	pivotNotes []doc.Change
	// unseenContent is set if more than looks and upkeep went uncompared.
	unseenContent bool
	// resultNotes tell of stored results that no mark does.
	resultNotes []doc.Change
}

// A SheetDiff is the comparison of one pair of sheets.
type SheetDiff struct {
	*gridmatch.SheetPair
	// Marks are the cells that differ or need attention, in reading order.
	Marks []Mark
	// Edits are the changes, in reading order, those to the sheet itself first.
	Edits []Edit

	diff *Diff
	// typed are the Marks that do not depend on formulas' results, and fixed such Edits.
	typed               []Mark
	lineAndFeatureEdits []Edit
	// touched are formulas that stayed while their ranges gained, lost or shuffled
	// cells, and restated those whose stored result differs. Both are in the new version.
	touched, restated []grid.Point
	// stored are the formulas that store a result and did not, and dropped those that did and do not.
	stored, dropped []grid.Point
	// roundedTimes are the cells whose time of day was only rounded.
	roundedTimes []grid.Point
	restyling    restyling
	left         leftovers
	// shortRanges explain the marks flagged FlagRange.
	shortRanges map[Spot]shortRange
	findings    map[finding]string
	// unlistedUnknown counts the unknown results that have no Edit, and unstored the results that the file dropped.
	unlistedUnknown, unstored int
}

// An Edit is one change: to a cell, a range, rows, columns or the sheet.
type Edit struct {
	Op   doc.Op
	What string
	// From and To are its first and last spot. Row is -1 for columns, Col for
	// rows, and both for the sheet.
	From, To Spot
	Flags    Flags
	// worded is the change in words, unless that is worked out when it is asked for.
	worded *doc.Change
	// mixed is set for a run of cells in one row that were filled, or cleared, each with its own content.
	mixed bool
}

// The things that an Edit changes, besides features.
const (
	WhatCell   = "cell"
	WhatRow    = "row"
	WhatColumn = "column"
	WhatSheet  = "sheet"
	WhatFormat = "format"
)

// Of returns the comparison that a version's sheet is in.
func (d *Diff) Of(side int, s *grid.Sheet) *SheetDiff { return d.Sheets[d.Alignment.Of(side, s).Index] }

// Unseen lists what changed and was not compared.
func (d *Diff) Unseen() []doc.Unseen { return d.unseen }

// Stat counts Changes.
func (d *Diff) Stat() (stat doc.Stat) {
	for _, s := range d.Sheets {
		for i := range s.Edits {
			stat.Count(s.Edits[i].Op)
		}
	}
	return stat
}

// MarksOf returns the marks in a row.
func (s *SheetDiff) MarksOf(row int32) []Mark {
	return s.Marks[seekMark(s.Marks, Spot{Row: row, Col: 0}):seekMark(s.Marks, Spot{Row: row + 1, Col: 0})]
}

// MarkAt returns the mark of a spot, if it has one.
func (s *SheetDiff) MarkAt(at Spot) (Mark, bool) {
	if i := seekMark(s.Marks, at); i < len(s.Marks) && s.Marks[i].Spot == at {
		return s.Marks[i], true
	}
	return Mark{}, false
}

// A shortRange is a total whose range stops just short of a new cell.
type shortRange struct {
	total, missed grid.Place
	covers        formula.Area
}

// Worded reports whether an edit's Detail says what the grid does not show.
func (e *Edit) Worded() bool { return e.worded != nil }

// Line returns which of Rows and Columns an edit is to, and its first and last place among the Pairs.
func (e *Edit) Line() (direction, from, to int, ok bool) {
	if e.From.Row < 0 {
		return grid.Columns, int(e.From.Col), int(e.To.Col), e.From.Col >= 0
	}
	return grid.Rows, int(e.From.Row), int(e.To.Row), e.From.Col < 0
}

// lineSpot is the Spot of a whole row or column.
func lineSpot(direction, at int) Spot {
	if direction == grid.Rows {
		return Spot{Row: int32(at), Col: -1}
	}
	return Spot{Row: -1, Col: int32(at)}
}

// WasTyped reports whether a cell was filled, cleared or changed.
func (s *SheetDiff) WasTyped(at Spot) bool {
	i := seekMark(s.typed, at)
	return i < len(s.typed) && s.typed[i].Spot == at && s.typed[i].Kind == Typed
}

// Result returns a version's value at a spot.
func (s *SheetDiff) Result(side int, at Spot) grid.Result {
	row, col, ok := s.Address(side, at)
	if !ok {
		return grid.Result{}
	}
	return s.resultAt(side, row, s.Sheets[side].IndexOf(row, col))
}

// resultAt takes the cell's index, or -1.
func (s *SheetDiff) resultAt(side, row, i int) grid.Result {
	return s.diff.results.At(s.SheetPair, side, row, i)
}

// NeedsRecalculation stands for a result that only a spreadsheet program can give.
const NeedsRecalculation = "needs recalculation"

// Spots yields those of the edit, in reading order.
func (e *Edit) Spots() iter.Seq[Spot] { return block{e.From, e.To}.spots() }

// UnseenContent reports whether more than looks and upkeep went uncompared.
func (d *Diff) UnseenContent() bool { return d.unseenContent }
