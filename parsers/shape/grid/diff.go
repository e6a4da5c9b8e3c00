package grid

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/sheet/formula"
)

// The two versions, as indexes, and the index of a row or column that one lacks.
const (
	Old  = pairing.Old
	New  = pairing.New
	None = pairing.None
)

// A Diff is the comparison of two books, of which one may be nil. It is immutable.
type Diff struct {
	Books  [2]*Book
	Sheets []*SheetDiff
	// bySheet gives, for each version, the index in Sheets of each of its sheets.
	bySheet [2][]int
	// respell is set for two CSV files with different decimal marks.
	respell bool
	// redefined holds the defined names and tables, in capitals, that mean something else now.
	redefined map[string]bool
	// unfinished is set if there are results that more time could work out.
	unfinished bool
	// distrusted is set if the new version claims to be calculated, and was found not to be.
	distrusted bool
	notes      []doc.Change
	unseen     []doc.Unseen
	// unseenContent is set if more than looks and upkeep went uncompared.
	unseenContent bool
	counts        [2]map[string]int
}

// A SheetDiff is a sheet in both versions, or in one. Its rows and columns are
// those of both versions, in one order; a Spot counts in that order.
type SheetDiff struct {
	Sheets [2]*Sheet
	Moved  bool
	// Pairs lists the Rows and the Columns.
	Pairs [2][]pairing.Pair
	// Headings is each version's row of labels, or -1.
	Headings [2]int
	// Marks are the cells that differ or need attention, in reading order.
	Marks []Mark
	// Edits are the changes, in reading order, those to the sheet itself first.
	Edits []Edit

	diff *Diff
	axes [2]*axis
	// typed are the Marks that do not depend on formulas' results, and fixed such Edits.
	typed []Mark
	fixed []Edit
	// touched are formulas that stayed while their ranges gained, lost or shuffled
	// cells, and restated those whose stored result differs. Both are in the new version.
	touched, restated []point
	// dirty holds, by cell index of the new version, the formulas that a change reaches.
	dirty []bool
	// results stand in for stored results, by version and cell index.
	results [2]map[int32]Result
	looks   looks
	// shortfalls explain the marks flagged FlagRange.
	shortfalls map[Spot]shortfall
	// untold counts the unknown results that have no Edit, and unstored the results that the file dropped.
	untold, unstored int
}

type point struct{ row, col int32 }

// A Spot is a row and a column of a SheetDiff.
type Spot struct{ Row, Col int32 }

// Compare orders spots as they are read.
func (s Spot) Compare(t Spot) int {
	if s.Row != t.Row {
		return int(s.Row - t.Row)
	}
	return int(s.Col - t.Col)
}

// A Mark is what happened to one cell.
type Mark struct {
	Spot
	Kind  MarkKind
	Flags Flags
}

// MarkKind is the most important thing that happened to a cell.
type MarkKind uint8

// The kinds of mark.
const (
	// Noted cells hold what they did, or are in a new row or column.
	Noted MarkKind = iota
	// Reformatted cells have another number format.
	Reformatted
	// Derived cells have the same formula, and another result or an unknown one.
	Derived
	// Typed cells were filled, cleared or changed.
	Typed
)

// An Edit is one change: to a cell, a range, rows, columns or the sheet.
type Edit struct {
	Op   doc.Op
	What string
	// From and To are its first and last spot. Row is -1 for columns, Col for
	// rows, and both for the sheet.
	From, To Spot
	Flags    Flags
	// told is the change in words, unless that is worked out when it is asked for.
	told *doc.Change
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

// Compare aligns two books. Results that are old or absent are worked out as
// far as a small, fixed amount of work allows; Refine does the rest.
func Compare(before, after *Book) *Diff {
	d := aligned(before, after)
	d.spread()
	d.settle(quickBudget())
	return d
}

// aligned compares all but formulas' results.
func aligned(before, after *Book) *Diff {
	d := &Diff{Books: [2]*Book{before, after}}
	if d.both() && before.Dialect != nil && after.Dialect != nil {
		d.respell = before.Dialect.DecimalComma != after.Dialect.DecimalComma
	}
	d.pairSheets()
	d.each(func(s *SheetDiff) { s.align(false) })
	d.findRedefined()
	d.each((*SheetDiff).scan)
	d.realign()
	d.each((*SheetDiff).inspect)
	d.findShortfalls()
	d.each((*SheetDiff).outline)
	d.account()
	return d
}

func (d *Diff) both() bool { return d.Books[Old] != nil && d.Books[New] != nil }

func (d *Diff) each(work func(*SheetDiff)) {
	inParallel(len(d.Sheets), func(i int) { work(d.Sheets[i]) })
}

// inParallel does n pieces of work. A panic comes back to the caller, who reports it.
func inParallel(n int, work func(i int)) {
	var group sync.WaitGroup
	var once sync.Once
	var failure any
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := range n {
		slots <- struct{}{}
		group.Go(func() {
			defer func() {
				if r := recover(); r != nil {
					once.Do(func() { failure = r })
				}
				<-slots
			}()
			work(i)
		})
	}
	if group.Wait(); failure != nil {
		panic(failure)
	}
}

// Of returns the comparison that a version's sheet is in.
func (d *Diff) Of(side int, s *Sheet) *SheetDiff { return d.Sheets[d.bySheet[side][s.Index]] }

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

// Both reports whether both versions have the sheet.
func (s *SheetDiff) Both() bool { return s.Sheets[Old] != nil && s.Sheets[New] != nil }

// Sheet is the new version if there is one, and else the old.
func (s *SheetDiff) Sheet() *Sheet { return cmp.Or(s.Sheets[New], s.Sheets[Old]) }

// Address returns a spot's row and column in a version, and whether it has both.
func (s *SheetDiff) Address(side int, at Spot) (row, col int, ok bool) {
	if at.Row < 0 || at.Col < 0 || int(at.Row) >= len(s.Pairs[Rows]) || int(at.Col) >= len(s.Pairs[Columns]) {
		return None, None, false
	}
	row, col = s.Pairs[Rows][at.Row][side], s.Pairs[Columns][at.Col][side]
	return row, col, row != None && col != None
}

// SpotOf returns the spot of a version's cell, or the nearest if that is past the last.
func (s *SheetDiff) SpotOf(side, row, col int) Spot {
	return Spot{s.axes[Rows].position(side, row), s.axes[Columns].position(side, col)}
}

// LineMoved reports whether one of the Pairs of a direction left its place.
func (s *SheetDiff) LineMoved(direction, i int) bool {
	return s.axes[direction].Moved(s.Pairs[direction][i][New])
}

// Cell returns what a version has at a spot, and its formula or nil.
func (s *SheetDiff) Cell(side int, at Spot) (Cell, *formula.Formula) {
	row, col, ok := s.Address(side, at)
	if !ok {
		return Cell{Content: Nothing}, nil
	}
	c := s.Sheets[side].At(row, col)
	return c, s.Sheets[side].Formulas[c.Formula]
}

// MarksOf returns the marks in a row.
func (s *SheetDiff) MarksOf(row int32) []Mark {
	return s.Marks[seekMark(s.Marks, Spot{row, 0}):seekMark(s.Marks, Spot{row + 1, 0})]
}

// MarkAt returns the mark of a spot, if it has one.
func (s *SheetDiff) MarkAt(at Spot) (Mark, bool) {
	if i := seekMark(s.Marks, at); i < len(s.Marks) && s.Marks[i].Spot == at {
		return s.Marks[i], true
	}
	return Mark{}, false
}

func seekMark(marks []Mark, at Spot) int {
	i, _ := slices.BinarySearchFunc(marks, at, func(m Mark, at Spot) int { return m.Compare(at) })
	return i
}

// tidyMarks sorts marks, and makes one of those at one spot.
func tidyMarks(marks []Mark) []Mark {
	slices.SortFunc(marks, func(a, b Mark) int { return a.Compare(b.Spot) })
	kept := marks[:0]
	for _, m := range marks {
		if n := len(kept) - 1; n >= 0 && kept[n].Spot == m.Spot {
			kept[n].Kind, kept[n].Flags = max(kept[n].Kind, m.Kind), kept[n].Flags|m.Flags
		} else {
			kept = append(kept, m)
		}
	}
	return kept
}
