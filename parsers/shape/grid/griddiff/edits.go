package griddiff

import (
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
)

// Whole is the Spot of a sheet itself.
func Whole() Spot { return Spot{Row: -1, Col: -1} }

// listLineEdits lists the edits that do not depend on formulas' results.
func (s *SheetDiff) listLineEdits() {
	s.lineAndFeatureEdits = s.sheetEdits()
	if s.Both() || s.Sheet().Name == "" {
		s.lineAndFeatureEdits = append(s.lineAndFeatureEdits, s.lineEdits(grid.Rows)...)
	}
	if s.Both() {
		s.lineAndFeatureEdits = slices.Concat(s.lineAndFeatureEdits, s.lineEdits(grid.Columns), s.moveEdits(grid.Columns), s.moveEdits(grid.Rows), s.hidingEdits(grid.Columns), s.hidingEdits(grid.Rows), s.meaningEdits())
	}
}

func (s *SheetDiff) sheetEdits() (edits []Edit) {
	sheet := s.Sheet()
	add := func(op doc.Op, flags Flags, told doc.Change) {
		told.Locator = sheet.All().Locator()
		edits = append(edits, Edit{Op: op, What: WhatSheet, From: Whole(), To: Whole(), Flags: flags, worded: &told})
	}
	before, after := s.Sheets[Old], s.Sheets[New]
	switch {
	case sheet.Name == "" || s.Both() && before.Name == "":
		return nil
	case before == nil:
		detail := fmt.Sprintf("The sheet %s was added, %s.", sheet.Name, sheetSummary(sheet))
		if sheet.Visibility != grid.Visible {
			detail += " It is " + sheet.Visibility.String() + "."
		}
		add(doc.OpAdd, when(sheet.Visibility != grid.Visible, FlagHidden), doc.Change{After: sheet.Name, Detail: detail})
		return edits
	case after == nil:
		flags := when(sheet.Chart && s.diff.Both(), FlagLost) | when(sheet.Visibility != grid.Visible, FlagHidden)
		add(doc.OpRemove, flags, doc.Change{Before: sheet.Name, Detail: fmt.Sprintf("The sheet %s was removed, %s.", sheet.Name, sheetSummary(sheet))})
		return edits
	}
	if before.Name != after.Name {
		add(doc.OpChange, 0, doc.Change{From: before.All().Locator(), Before: before.Name, After: after.Name,
			Detail: fmt.Sprintf("The sheet %s was renamed %s.", before.Name, after.Name)})
	}
	if s.Moved {
		add(doc.OpMove, 0, doc.Change{From: before.All().Locator(), Before: fmt.Sprint("sheet ", before.Index+1), After: fmt.Sprint("sheet ", after.Index+1),
			Detail: fmt.Sprintf("The sheet %s moved from place %d to place %d.", after.Name, before.Index+1, after.Index+1)})
	}
	if before.Visibility != after.Visibility {
		add(doc.OpChange, when(after.Visibility != grid.Visible, FlagHidden), doc.Change{Before: before.Visibility.String(), After: after.Visibility.String(),
			Detail: fmt.Sprintf("The sheet %s is now %s.", after.Name, after.Visibility)})
	}
	return edits
}

func sheetSummary(s *grid.Sheet) string {
	switch {
	case s.Chart:
		return "with its chart"
	case s.Count() == 0:
		return "with no cells"
	}
	return fmt.Sprintf("with %s in %s", prose.Count(s.Count(), "cell"), s.All().Area)
}

// listCellEdits makes Edits of the Marks, and puts them in order with the rest.
func (s *SheetDiff) listCellEdits() {
	const several, manyUnknown = 4, 20
	s.Edits = slices.Clone(s.lineAndFeatureEdits)
	var spots [Typed + 1][]Spot
	var unknown []Spot
	for _, m := range s.Marks {
		if m.Kind == Derived && !m.Flags.NeedAttention() && s.Result(New, m.Spot).State == grid.Unknown {
			unknown = append(unknown, m.Spot)
		} else {
			spots[m.Kind] = append(spots[m.Kind], m.Spot)
		}
	}
	add := func(what string, b block) {
		m, _ := s.MarkAt(b.from)
		e := Edit{Op: doc.OpChange, What: what, From: b.from, To: b.to, Flags: m.Flags}
		if c, _ := s.Cell(Old, b.from); c.Empty() {
			e.Op = doc.OpAdd
		} else if c, _ := s.Cell(New, b.from); c.Empty() {
			e.Op = doc.OpRemove
		}
		s.Edits = append(s.Edits, e)
	}
	for _, b := range blocksOf(spots[Typed], s.filledAlike) {
		add(WhatCell, b)
	}
	s.Edits = append(s.Edits[:len(s.lineAndFeatureEdits)], joinRuns(s.Edits[len(s.lineAndFeatureEdits):])...)
	for _, b := range blocksOf(spots[Reformatted], s.formattedAlike) {
		add(WhatFormat, b)
	}
	for _, b := range blocksOf(spots[Derived], s.flaggedAlike) {
		if (b.to.Row-b.from.Row+1)*(b.to.Col-b.from.Col+1) >= several {
			add(WhatCell, b)
			continue
		}
		for at := range b.spots() {
			add(WhatCell, block{at, at})
		}
	}
	// Past a few, the cells keep their marks and one note counts them.
	if blocks := blocksOf(unknown, s.flaggedAlike); len(blocks) <= manyUnknown {
		for _, b := range blocks {
			add(WhatCell, b)
		}
	} else {
		s.unlistedUnknown = len(unknown)
	}
	s.flagAddedLines(spots[Noted])
	slices.SortStableFunc(s.Edits, func(a, b Edit) int { return a.From.Compare(b.From) })
}

// joinRuns makes one edit of several cells side by side that were all filled, or all cleared.
func joinRuns(edits []Edit) (joined []Edit) {
	const several = 3
	for len(edits) > 0 {
		run, n := edits[0], 1
		for ; n < len(edits) && run.Op != doc.OpChange && edits[0].From == edits[0].To; n++ {
			next := edits[n]
			if next.Op != run.Op || next.From != next.To || next.From != (Spot{Row: run.To.Row, Col: run.To.Col + 1}) {
				break
			}
			run.To, run.Flags, run.mixed = next.To, run.Flags|next.Flags, true
		}
		if n < several {
			run, n = edits[0], 1
		}
		joined, edits = append(joined, run), edits[n:]
	}
	return joined
}

// flagAddedLines gives the flags of cells in a new row, column or sheet to the edit that added them.
func (s *SheetDiff) flagAddedLines(spots []Spot) {
	if len(spots) == 0 {
		return
	}
	owners := map[Spot]*Edit{}
	for i := range s.Edits {
		if e := &s.Edits[i]; e.Op == doc.OpAdd && (e.From.Row < 0 || e.From.Col < 0) && (e.What == WhatSheet || e.worded == nil) {
			owners[e.From] = e
		}
	}
	for _, at := range spots {
		for _, key := range [3]Spot{{Row: at.Row, Col: -1}, {Row: -1, Col: at.Col}, Whole()} {
			if e := owners[key]; e != nil {
				m, _ := s.MarkAt(at)
				e.Flags |= m.Flags
				break
			}
		}
	}
}

func (s *SheetDiff) flaggedAlike(a, b Spot) bool {
	m, _ := s.MarkAt(a)
	n, _ := s.MarkAt(b)
	return m.Flags == n.Flags
}

// filledAlike reports whether two cells got one formula, in place of one formula, of values or of nothing.
func (s *SheetDiff) filledAlike(a, b Spot) bool {
	_, f := s.Cell(New, a)
	if _, g := s.Cell(New, b); f == nil || !f.Like(g) {
		return false
	}
	c, f := s.Cell(Old, a)
	d, g := s.Cell(Old, b)
	return c.Empty() == d.Empty() && f.Like(g) && s.flaggedAlike(a, b)
}

func (s *SheetDiff) formattedAlike(a, b Spot) bool {
	return s.formatAt(Old, a) == s.formatAt(Old, b) && s.formatAt(New, a) == s.formatAt(New, b) && s.flaggedAlike(a, b)
}

func (s *SheetDiff) formatAt(side int, at Spot) string {
	c, _ := s.Cell(side, at)
	return s.Sheets[side].Book.Style(c.Style).Format.Code
}
