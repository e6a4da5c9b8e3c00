package grid

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/sheet/formula"
)

// A merger carries one sheet's changes, from the base to ours, onto theirs.
type merger struct {
	ours, theirs *SheetDiff
	plan         *Plan
	clashes      *[]doc.Clash
}

// planMerge plans the carrying of my changes to a base onto the version that has the others: cells and
// their number formats and, in a CSV file, rows. With any clash the plan is void.
func planMerge(mine, others *Diff) (plan Plan, clashes []doc.Clash) {
	for _, note := range mine.Notes() {
		if note.What != doc.WhatSaving && !note.Derived() {
			clashes = append(clashes, uncarried(note))
		}
	}
	for _, u := range mine.unseen {
		if mine.unseenContent || ooxml.Noun(u.Part) == ooxml.Noun("xl/theme/theme1.xml") {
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
	return plan, clashes
}

func uncarried(c doc.Change) doc.Clash {
	why := map[doc.Op]string{doc.OpAdd: "an added ", doc.OpRemove: "a removed ", doc.OpMove: "a moved ", doc.OpChange: "a change to the "}[c.Op] + c.What
	return doc.Clash{Locator: c.Locator, Why: why + " cannot be carried over", Base: c.Before, Ours: cmp.Or(c.After, c.Detail)}
}

// straight reports whether every row or column that both versions have kept its address.
func (s *SheetDiff) straight(direction int) bool {
	for _, p := range s.Pairs[direction] {
		if p[Old] != None && p[New] != None && p[Old] != p[New] {
			return false
		}
	}
	return true
}

func (m merger) merge() {
	s, before := m.ours, len(*m.clashes)
	// What was added or removed and shifted nothing is as good as typed or cleared.
	inPlace, isCSV := [2]bool{s.straight(Rows), s.straight(Columns)}, s.Sheet().Book.Dialect != nil
	for i := range s.Edits {
		e := &s.Edits[i]
		direction, _, _, isLine := e.Line()
		cells := e.told == nil && (!isLine || e.Op != doc.OpMove && (inPlace[direction] || isCSV && direction == Rows))
		if !cells || isLine && e.Flags&FlagHidden != 0 && s.Sheet().Visibility == Visible {
			*m.clashes = append(*m.clashes, uncarried(s.Change(e)))
		} else if !m.theirs.Both() && e.Flags&FlagDerived == 0 {
			c := s.Change(e)
			*m.clashes = append(*m.clashes, doc.Clash{Locator: c.Locator, Why: "its sheet is gone from the current file", Base: c.Before, Ours: c.After})
		}
	}
	if len(*m.clashes) > before || !s.Both() || !m.theirs.Both() {
		return
	}
	for at, p := range s.Pairs[Rows] {
		switch {
		case p[Old] != None && p[New] != None:
			m.pairedRow(at)
		case isCSV && p[Old] == None:
			m.addRow(at)
		case isCSV:
			m.removeRow(p[Old])
		case p[Old] == None || p[Old] >= s.axes[Rows].Len(New):
			row := max(p[Old], p[New])
			for col := range len(s.Pairs[Columns]) {
				m.cellIfUnlike(row, row, col)
			}
		}
	}
}

func (m merger) pairedRow(at int) {
	s := m.ours
	p := s.Pairs[Rows][at]
	for _, mark := range s.MarksOf(int32(at)) {
		if mark.Kind == Typed || mark.Kind == Reformatted {
			m.cell(p[Old], p[New], s.Pairs[Columns][mark.Col][New])
		}
	}
	if cols := s.axes[Columns]; cols.added+cols.removed > 0 {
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
	then := base.At(baseRow, col)
	clash := doc.Clash{Locator: base.Locator(formula.CellAt(baseRow, col)), Base: base.Typed(baseRow, then), Ours: ours.Typed(row, ours.At(row, col))}
	to := point{int32(m.theirs.axes[Rows].onward(baseRow)), int32(m.theirs.axes[Columns].onward(col))}
	if to.row == None || to.col == None {
		if clash.Why = "its row or column is gone from the current file"; !ours.At(row, col).Empty() {
			*m.clashes = append(*m.clashes, clash)
		}
		return
	}
	w, why := m.theirs.carryCell(ours, row, col, to)
	restyled := newStyleMatcher(base.Book, ours.Book).differ(base.StyleAt(baseRow, col), ours.StyleAt(row, col))
	if restyled&aspectNumber != 0 {
		w.Format = ours.formatAt(row, col).Code
	}
	now := theirs.At(w.Row, w.Col)
	overlap := !now.Empty()
	if !then.Empty() {
		overlap = m.theirs.wasTyped(m.theirs.SpotOf(Old, baseRow, col))
	}
	switch clash.Theirs = theirs.Typed(w.Row, now); {
	case why == "" && restyled&^aspectNumber == 0 && w.Holds():
		return
	case overlap || w.Format != "" && !now.Empty() && theirs.formatAt(w.Row, w.Col).Code != base.formatAt(baseRow, col).Code && theirs.Show(now, theirs.Value(now)) != base.Show(then, theirs.Value(now)):
		clash.Why = "both changed this cell"
	case restyled&^aspectNumber != 0 && !ours.At(row, col).Empty():
		clash.Why = "the cell's formatting cannot be carried over"
	case why != "":
		clash.Why = "the cell cannot be carried over: " + why
	default:
		m.plan.Writes = append(m.plan.Writes, w)
		return
	}
	*m.clashes = append(*m.clashes, clash)
}

// addRow puts a new row of a CSV file before the next row that is still there, and so after any that they added.
func (m merger) addRow(at int) {
	s, theirs, rows := m.ours, m.theirs.Sheets[New], m.theirs.axes[Rows]
	row := s.Pairs[Rows][at][New]
	texts, ok := carryRow(s.Sheets[New], row, theirs.Book, m.theirs.axes[Columns].onward)
	if !ok {
		*m.clashes = append(*m.clashes, doc.Clash{Locator: s.Sheets[New].Locator(s.Sheets[New].band(Rows, row, row)),
			Why: "the new row fills a column that is gone from the current file", Ours: s.Sheets[New].LineText(Rows, row)})
		return
	}
	before := theirs.Height()
	for _, p := range s.Pairs[Rows][at:] {
		if next := rows.Other(Old, p[Old]); next != None && p[New] != None {
			before = next
			break
		}
	}
	for twin := before - 1; twin >= 0 && rows.Other(New, twin) == None; twin-- {
		if same, _ := carryRow(theirs, twin, theirs.Book, func(col int) int { return col }); slices.Equal(same, texts) {
			return
		}
	}
	m.plan.insert(before, texts)
}

func (m merger) removeRow(baseRow int) {
	base, theirs := m.ours.Sheets[Old], m.theirs.Sheets[New]
	row := m.theirs.axes[Rows].Other(Old, baseRow)
	if row == None {
		return
	}
	filled := slices.ContainsFunc(theirs.Row(row), func(c Cell) bool { return m.theirs.axes[Columns].Other(New, int(c.Col)) == None })
	if !filled && len(m.theirs.MarksOf(m.theirs.axes[Rows].position(Old, baseRow))) == 0 {
		m.plan.remove(row)
		return
	}
	*m.clashes = append(*m.clashes, doc.Clash{Locator: base.Locator(base.band(Rows, baseRow, baseRow)), Why: "the edit removes a row that has changed since",
		Base: base.LineText(Rows, baseRow), Theirs: theirs.LineText(Rows, row)})
}
