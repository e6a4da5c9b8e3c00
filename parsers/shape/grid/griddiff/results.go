package griddiff

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/recalc"
	"docket/parsers/sheet/formula"
)

func (s *SheetDiff) markResults() {
	sheet := s.Sheets[New]
	mark := func(row int, c grid.Cell, kind MarkKind, flags Flags) {
		s.Marks = append(s.Marks, Mark{s.SpotOf(New, row, int(c.Col)), kind, flags})
	}
	for _, m := range s.typed {
		if c, _ := s.Cell(New, m.Spot); m.Kind == Typed && c.Formula == 0 && !sheet.HoldsPicture(c) && s.Result(New, m.Spot).Kind == formula.Error && s.Result(Old, m.Spot).Kind != formula.Error {
			s.Marks = append(s.Marks, Mark{Spot: m.Spot, Flags: FlagNewError})
		}
	}
	for row, c := range s.AddedCells() {
		if c.Formula == 0 && c.Content.IsError() && !sheet.HoldsPicture(c) && s.diff.Both() {
			mark(row, c, Noted, FlagNewError)
		}
	}
	for row, c := range sheet.FormulaCells() {
		i := sheet.IndexOf(row, int(c.Col))
		oldRow, j := s.Counterpart(row, c)
		outdated := s.diff.results.Outdated(sheet, i)
		if j >= 0 && c.Content == grid.Nothing && s.Sheets[Old].ByIndex(j).Content != grid.Nothing {
			s.unstored++
		}
		now, then := s.resultAt(New, row, i), s.resultAt(Old, oldRow, j)
		differs := then.State != grid.Unknown && now.State != grid.Unknown && !grid.SameResult(then.Value, now.Value)
		// Programs differ in the last digits of what they calculate from the same inputs.
		if !outdated && (!differs || then.Kind == formula.Number && nearly(then.Value, now.Value)) {
			continue
		}
		flags := when(s.newError(c, j, then, now), FlagNewError)
		if j < 0 || s.WasTyped(s.SpotOf(New, row, int(c.Col))) {
			if flags != 0 {
				mark(row, c, Noted, flags)
			}
			continue
		}
		stored := sheet.Value(c)
		misstated := now.State == grid.Worked && c.Content != grid.Nothing && !sheet.Book.WantsCalculation && !grid.SameResult(stored, s.Sheets[Old].Value(s.Sheets[Old].ByIndex(j)))
		// A program that does not know a function stores an error for it, and that is what people then see.
		flags |= when(misstated && stored.Kind == formula.Error && then.Kind != formula.Error, FlagNewError)
		if differs || misstated || flags != 0 || now.State == grid.Unknown || then.State == grid.Unknown {
			mark(row, c, Derived, flags|FlagDerived)
		}
	}
	s.Marks = tidyMarks(s.Marks)
}

// newError reports whether a formula fails that did not before, when it was the old cell of index j, or -1.
func (s *SheetDiff) newError(c grid.Cell, j int, then, now grid.Result) bool {
	g := s.Sheets[New].Formulas[c.Formula]
	if then.Kind == formula.Error {
		return false
	}
	if now.State != grid.Unknown {
		return recalc.IsFault(now.Value, g)
	}
	return s.diff.MissingInput(New, s.Sheets[New], g) != "" && (j < 0 || s.diff.MissingInput(Old, s.Sheets[Old], s.Sheets[Old].Formulas[s.Sheets[Old].ByIndex(j).Formula]) == "")
}

// Notes are the changes that have no place in the grid.
func (d *Diff) Notes() []doc.Change {
	notes, unstored := slices.Concat(d.resultNotes, d.notes, d.pivotNotes), 0
	for _, s := range d.Sheets {
		unstored += s.unstored
		if s.unlistedUnknown > 0 {
			notes = append(notes, doc.Change{Op: doc.OpChange, What: WhatCell, Locator: s.Sheet().All().Locator(), After: NeedsRecalculation, Flags: FlagDerived.Names(),
				Detail: fmt.Sprintf("On %s, %d formulas read what changed, and need recalculation in a spreadsheet program.", s.Sheet().Name, s.unlistedUnknown)})
		}
	}
	for _, spill := range d.results.Spills() {
		if note, ok := spillNote(spill); ok {
			notes = append(notes, note)
		}
	}
	if i := slices.IndexFunc(notes, func(c doc.Change) bool { return c.What == doc.WhatSaving }); i >= 0 && unstored > 0 {
		notes[i].Detail += fmt.Sprintf(" The stored results of %s were dropped; Excel works them out on opening.", prose.Count(unstored, "formula"))
	}
	return notes
}

// spillNote tells of results in cells that the file does not have, and so the grid does not show.
func spillNote(spill *grid.Spill) (doc.Change, bool) {
	const most = 8
	var shown []string
	var flags Flags
	first := formula.CellAt(spill.Area.Top, spill.Area.Left)
	for row, col := range spill.AbsentCells() {
		v := spill.At(row, col).Value
		if flags |= when(recalc.IsFault(v, spill.Formula), FlagNewError); len(shown) < most {
			shown = append(shown, spill.Sheet.Show(spill.Sheet.At(first.Top, first.Left), v))
		} else if len(shown) == most {
			shown = append(shown, "…")
		}
	}
	detail := fmt.Sprintf("The formula in %s fills %s, of which the file stores only a part.", first, spill.Area)
	if flags != 0 {
		detail = fmt.Sprintf("The formula in %s fills %s, and some of those results are errors.", first, spill.Area)
	}
	return doc.Change{Op: doc.OpChange, What: WhatCell, Locator: spill.Locator(), After: strings.Join(shown, " | "), Flags: (flags | FlagDerived).Names(), Detail: detail}, shown != nil
}
