package grid

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/sheet/formula"
)

// A Result is a cell's current value, and how that is known.
type Result struct {
	formula.Value
	State State
}

// State is where a Result comes from.
type State uint8

// The states of a result.
const (
	// Stored is a value that one of the files holds, and that nothing has outdated.
	Stored State = iota
	// Worked is a result that Docket calculated, where the file has none or an old one.
	Worked
	// Unknown is a result that needs recalculation. It has no value.
	Unknown
)

// Result returns a version's value at a spot.
func (s *SheetDiff) Result(side int, at Spot) Result {
	row, col, ok := s.Address(side, at)
	if !ok {
		return Result{}
	}
	return s.resultAt(side, row, s.Sheets[side].index(row, col))
}

// resultAt takes the cell's index, or -1.
func (s *SheetDiff) resultAt(side, row, i int) Result {
	if i < 0 {
		return Result{}
	}
	sheet := s.Sheets[side]
	c := sheet.cells[i]
	if c.Formula == 0 {
		return Result{Value: sheet.Value(c)}
	}
	if r, ok := s.results[side][int32(i)]; ok {
		return r
	}
	dirty := side == New && s.isDirty(i)
	switch {
	case c.Content != Nothing && !sheet.Book.Unsettled && (!dirty || s.diff.recalculated()):
		return Result{Value: sheet.Value(c)}
	case side == New && !dirty && s.Both():
		oldRow, j := s.counterpart(row, c)
		return s.resultAt(Old, oldRow, j)
	}
	return Result{State: Unknown}
}

func (s *SheetDiff) isDirty(i int) bool { return s.dirty != nil && s.dirty[i] }

// counterpart returns the row and the index that a new cell had in the old version, or -1.
func (s *SheetDiff) counterpart(row int, c Cell) (oldRow, i int) {
	oldRow, oldCol := s.axes[Rows].Other(New, row), s.axes[Columns].Other(New, int(c.Col))
	if oldRow == None || oldCol == None {
		return None, None
	}
	return oldRow, s.Sheets[Old].index(oldRow, oldCol)
}

// sameResult allows for the last digits, in which programs' arithmetic differs.
func sameResult(v, w formula.Value) bool {
	return v.Kind == w.Kind && v.Str == w.Str && math.Abs(v.Num-w.Num) <= 1e-13*math.Abs(v.Num)
}

// Refine returns the comparison with as many more results worked out as ctx
// leaves time for. It returns d itself if there are none to work out.
func (d *Diff) Refine(ctx context.Context) (refined doc.Comparison) {
	if !d.unfinished {
		return d
	}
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
	next.settle(budget{ctx: ctx, steps: math.MaxInt})
	return &next
}

// Unfinished reports whether Refine has anything to do.
func (d *Diff) Unfinished() bool { return d.unfinished }

// settle works out results, and from them the Marks and the Edits.
func (d *Diff) settle(b budget) {
	d.calculate(&b)
	d.unfinished = b.spent()
	d.each(func(s *SheetDiff) {
		s.Marks, s.untold, s.unstored = slices.Clone(s.typed), 0, 0
		if s.Sheets[New] != nil && s.Sheets[New] != s.Sheets[Old] {
			s.markResults()
		}
		s.gather()
	})
}

func (s *SheetDiff) markResults() {
	sheet := s.Sheets[New]
	mark := func(row int, c Cell, kind MarkKind, flags Flags) {
		s.Marks = append(s.Marks, Mark{s.SpotOf(New, row, int(c.Col)), kind, flags})
	}
	for _, m := range s.typed {
		if c, _ := s.Cell(New, m.Spot); m.Kind == Typed && c.Formula == 0 && s.Result(New, m.Spot).Kind == formula.Error && s.Result(Old, m.Spot).Kind != formula.Error {
			s.Marks = append(s.Marks, Mark{Spot: m.Spot, Flags: FlagNewError})
		}
	}
	for row, c := range s.addedCells() {
		if c.Formula == 0 && c.Content.tag() == errorTag && s.diff.both() {
			mark(row, c, Noted, FlagNewError)
		}
	}
	for row, c := range sheet.formulaCells() {
		i := sheet.index(row, int(c.Col))
		oldRow, j := s.counterpart(row, c)
		dirty := s.isDirty(i)
		if j >= 0 && c.Content == Nothing && s.Sheets[Old].cells[j].Content != Nothing {
			s.unstored++
		}
		now, then := s.resultAt(New, row, i), s.resultAt(Old, oldRow, j)
		differs := then.State != Unknown && now.State != Unknown && !sameResult(then.Value, now.Value)
		// Programs differ in the last digits of what they calculate from the same inputs.
		if !dirty && (!differs || then.Kind == formula.Number && now.Kind == formula.Number && math.Abs(then.Num-now.Num) < 1e-11*math.Abs(now.Num)) {
			continue
		}
		flags := when(s.newError(c, j, then, now), FlagNewError)
		if j < 0 || s.wasTyped(s.SpotOf(New, row, int(c.Col))) {
			if flags != 0 {
				mark(row, c, Noted, flags)
			}
			continue
		}
		stored := sheet.Value(c)
		misstated := now.State == Worked && c.Content != Nothing && !sheet.Book.Unsettled && !sameResult(stored, s.Sheets[Old].Value(s.Sheets[Old].cells[j]))
		// A program that does not know a function stores an error for it, and that is what people then see.
		flags |= when(misstated && stored.Kind == formula.Error && then.Kind != formula.Error, FlagNewError)
		if differs || misstated || flags != 0 || now.State == Unknown || then.State == Unknown {
			mark(row, c, Derived, flags|FlagDerived)
		}
	}
	s.Marks = tidyMarks(s.Marks)
}

func (s *SheetDiff) wasTyped(at Spot) bool {
	i := seekMark(s.typed, at)
	return i < len(s.typed) && s.typed[i].Spot == at && s.typed[i].Kind == Typed
}

// newError reports whether a formula fails that did not before, when it was the old cell of index j, or -1.
func (s *SheetDiff) newError(c Cell, j int, then, now Result) bool {
	g := s.Sheets[New].Formulas[c.Formula]
	if !s.diff.both() || then.Kind == formula.Error {
		return false
	}
	if now.State != Unknown {
		// NA() is how people leave a gap in a chart.
		return now.Kind == formula.Error && (now.Str != "#N/A" || !strings.Contains(g.Skeleton, "NA()"))
	}
	return s.diff.broken(New, s.Sheets[New], g) != "" && (j < 0 || s.diff.broken(Old, s.Sheets[Old], s.Sheets[Old].Formulas[s.Sheets[Old].cells[j].Formula]) == "")
}

// Notes are the changes that have no place in the grid.
func (d *Diff) Notes() []doc.Change {
	notes, unstored := slices.Clone(d.notes), 0
	for _, s := range d.Sheets {
		if unstored += s.unstored; s.untold > 0 {
			notes = append(notes, doc.Change{Op: doc.OpChange, What: WhatCell, Locator: s.Sheet().All().Locator(), After: NeedsRecalculation, Flags: FlagDerived.Names(),
				Detail: fmt.Sprintf("On %s, %d formulas read what changed, and need recalculation in a spreadsheet program.", s.Sheet().Name, s.untold)})
		}
	}
	if i := slices.IndexFunc(notes, func(c doc.Change) bool { return c.What == doc.WhatSaving }); i >= 0 && unstored > 0 {
		notes[i].Detail += fmt.Sprintf(" The stored results of %s were dropped; Excel works them out on opening.", prose.Count(unstored, "formula"))
	}
	return notes
}
