package gridedit

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/sheet/formula"
)

// A merger carries one sheet's changes, from the base to ours, onto theirs.
type merger struct {
	ours, theirs *griddiff.SheetDiff
	plan         *Plan
	clashes      *[]doc.Clash
}

// planMerge plans the carrying of my changes to a base onto the version that has the others: cells and
// their number formats. With any clash the plan is void.
func planMerge(mine, others *griddiff.Diff) (plan Plan, clashes []doc.Clash) {
	for _, note := range mine.Notes() {
		if note.What != doc.WhatSaving && !note.Derived() {
			clashes = append(clashes, cannotCarry(note))
		}
	}
	for _, u := range mine.Unseen() {
		if mine.UnseenContent() || ooxml.Noun(u.Part) == ooxml.Noun("xl/theme/theme1.xml") {
			clashes = append(clashes, doc.Clash{Why: "what was not compared cannot be carried over", Ours: u.Why})
		}
	}
	for _, s := range mine.Sheets {
		m := merger{ours: s, plan: &plan, clashes: &clashes}
		if s.Sheets[Old] != nil {
			m.theirs = others.Of(Old, s.Sheets[Old])
		}
		m.merge()
	}
	plan.grow(slices.DeleteFunc(openTables(others.Books[New]), func(r Resize) bool { return rowsGained(r.Table, mine.Books[Old], mine.Books[New]) <= 0 }))
	plan.dropSpilledResults()
	if w, why := plan.obstacle(); why != "" && clashes == nil {
		clashes = append(clashes, doc.Clash{Locator: w.Locator(), Why: "the cell cannot be carried over: " + why})
	}
	return plan, clashes
}

func cannotCarry(c doc.Change) doc.Clash {
	why := map[doc.Op]string{doc.OpAdd: "an added ", doc.OpRemove: "a removed ", doc.OpMove: "a moved ", doc.OpChange: "a change to the "}[c.Op] + c.What
	return doc.Clash{Locator: c.Locator, Why: why + " cannot be carried over", Base: c.Before, Ours: cmp.Or(c.After, c.Detail)}
}

func (m merger) merge() {
	s, before := m.ours, len(*m.clashes)
	// What was added or removed and shifted nothing is as good as typed or cleared.
	inPlace := [2]bool{s.Unshifted(grid.Rows), s.Unshifted(grid.Columns)}
	for i := range s.Edits {
		e := &s.Edits[i]
		if s.WentWithText(e) {
			continue // Clearing the cell removes it again.
		}
		direction, _, _, isLine := e.Line()
		cells := !e.Worded() && (!isLine || e.Op != doc.OpMove && inPlace[direction])
		if !cells || isLine && e.Flags&griddiff.FlagHidden != 0 && s.Sheet().Visibility == grid.Visible {
			*m.clashes = append(*m.clashes, cannotCarry(s.Change(e)))
		} else if !m.theirs.Both() && e.Flags&griddiff.FlagDerived == 0 {
			c := s.Change(e)
			*m.clashes = append(*m.clashes, doc.Clash{Locator: c.Locator, Why: "its sheet is gone from the current file", Base: c.Before, Ours: c.After})
		}
	}
	if len(*m.clashes) > before || !s.Both() || !m.theirs.Both() {
		return
	}
	for at, p := range s.Pairs[grid.Rows] {
		switch {
		case p[Old] != None && p[New] != None:
			m.pairedRow(at)
		case p[Old] == None || p[Old] >= s.Axes[grid.Rows].Len(New):
			row := max(p[Old], p[New])
			for col := range len(s.Pairs[grid.Columns]) {
				m.cellIfUnlike(row, row, col)
			}
		}
	}
}

func (m merger) pairedRow(at int) {
	s := m.ours
	p := s.Pairs[grid.Rows][at]
	for _, mark := range s.MarksOf(int32(at)) {
		if mark.Kind == griddiff.Typed || mark.Kind == griddiff.Reformatted {
			m.cell(p[Old], p[New], s.Pairs[grid.Columns][mark.Col][New])
		}
	}
	if cols := s.Axes[grid.Columns]; cols.Added+cols.Removed > 0 {
		for col := range max(cols.Len(Old), cols.Len(New)) {
			if cols.Other(New, col) == None {
				m.cellIfUnlike(p[Old], p[New], col)
			}
		}
	}
}

func (m merger) cellIfUnlike(baseRow, row, col int) {
	base, ours := m.ours.Sheets[Old], m.ours.Sheets[New]
	if a, b := base.At(baseRow, col), ours.At(row, col); base.Typed(baseRow, a) != ours.Typed(row, b) || a.Formula == 0 && !base.Value(a).Equal(ours.Value(b)) {
		m.cell(baseRow, row, col)
	}
}

// cell carries a cell of ours, which has the same column in the base.
func (m merger) cell(baseRow, row, col int) {
	base, ours, theirs := m.ours.Sheets[Old], m.ours.Sheets[New], m.theirs.Sheets[New]
	then, mine := base.At(baseRow, col), ours.At(row, col)
	if (then.Empty() || base.Spilled(baseRow, then)) && (mine.Empty() || ours.Spilled(row, mine)) {
		return // The formula that spills there is worked out anew.
	}
	clash := doc.Clash{Locator: base.Locator(formula.CellAt(baseRow, col)), Base: base.Typed(baseRow, then), Ours: ours.Typed(row, ours.At(row, col))}
	to := grid.Point{Row: int32(m.theirs.Axes[grid.Rows].NewIndex(baseRow)), Col: int32(m.theirs.Axes[grid.Columns].NewIndex(col))}
	if to.Row == None || to.Col == None {
		clash.Why = "its row or column is gone from the current file"
		if !ours.At(row, col).Empty() {
			*m.clashes = append(*m.clashes, clash)
		}
		return
	}
	w, why := carryCell(m.theirs, ours, row, col, to)
	was := base.StyleAt(baseRow, col)
	if table := ours.TableAt(row, col); table != nil && base.TableAt(baseRow, col) == nil && was == base.Lines[grid.Columns][col].Style {
		// A table's new row looks like its last, here as there.
		was = base.StyleAt(baseRow-row+table.Areas[0].Bottom-rowsGained(table, base.Book, ours.Book), col)
	}
	restyled := grid.NewStyleMatcher(base.Book, ours.Book).Differences(was, ours.StyleAt(row, col))
	if restyled&grid.AspectNumber != 0 {
		w.Format = ours.FormatAt(row, col).Code
	}
	now := theirs.At(w.Row, w.Col)
	overlap := !now.Empty()
	if !then.Empty() {
		overlap = m.theirs.WasTyped(m.theirs.SpotOf(Old, baseRow, col))
	}
	clash.Theirs = theirs.Typed(w.Row, now)
	switch {
	case why == "" && restyled&^grid.AspectNumber == 0 && w.AlreadyThere():
		return
	case overlap || w.Format != "" && !now.Empty() && theirs.FormatAt(w.Row, w.Col).Code != base.FormatAt(baseRow, col).Code && theirs.Show(now, theirs.Value(now)) != base.Show(then, theirs.Value(now)):
		clash.Why = "both changed this cell"
	case restyled&^grid.AspectNumber != 0 && !ours.At(row, col).Empty():
		clash.Why = "the cell's formatting cannot be carried over"
	case why != "":
		clash.Why = "the cell cannot be carried over: " + why
	default:
		m.plan.Writes = append(m.plan.Writes, w)
		return
	}
	*m.clashes = append(*m.clashes, clash)
}
