package deckedit

import (
	"fmt"
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/parsers/sheet/formula"
)

// A shapeMerge makes the steps that one version took in a shape in the other version of it.
type shapeMerge struct {
	*carrier
	// source is the version that took the steps, and onto what the other did to the shape, which will be at a locator.
	source ops.Version
	onto   *deckdiff.ShapeDiff
	at     string
	// reversed is set if the steps are theirs.
	reversed bool
}

func (m shapeMerge) clash(s step, why, base, stepped, other string) {
	if m.reversed {
		stepped, other = other, stepped
	}
	m.clashes = append(m.clashes, doc.Clash{Locator: s.slide.Before.Place(s.shape.Before).Locator(), Why: why, Base: base, Ours: stepped, Theirs: other})
}

func (m shapeMerge) copy(kind ops.Kind, s step, what, cell, from string) ops.Op {
	op := m.copying(kind, m.at+cell, what, s.Locator+from)
	if op.Copy.Version = m.source; m.reversed {
		op.Text = nil
		for _, at := range m.plan.Theirs {
			op.Text = append(op.Text, slideAt(at))
		}
	}
	return op
}

func (m shapeMerge) steps(steps []step) {
	if len(steps) > 0 && steps[0].shape.After.Kind == deck.KindTable {
		m.table(steps)
	}
	for _, s := range steps {
		base, ours, theirs := s.shape.Before, s.shape.After, m.onto.After
		switch {
		case s.aspect == shapeText:
			m.text(s, "", "", base.Paragraphs, ours.Paragraphs, theirs.Paragraphs)
		case s.aspect == shapeBox && !m.onto.Moved:
			m.changes = append(m.changes, m.copy(ops.Format, s, WhatBox, "", ""))
		case s.aspect == shapeBox && !ours.Frame.Same(theirs.Frame):
			m.clash(s, "both moved or resized the shape", base.Frame.String(), ours.Frame.String(), theirs.Frame.String())
		case s.aspect == chartData && base.Text() == theirs.Text():
			op, _ := ChartData(ours.Chart)
			op.At = m.at
			m.changes = append(m.changes, op)
		case s.aspect == chartData && ours.Text() != theirs.Text():
			m.clash(s, "both changed the chart's data", base.Text(), ours.Text(), theirs.Text())
		}
	}
}

// text merges the paragraphs of a shape or a cell. Words do not merge.
func (m shapeMerge) text(s step, cell, from string, base, ours, theirs []deck.Paragraph) {
	merged, ok := mergeParagraphs(base, ours, theirs)
	if !ok {
		text := func(p []deck.Paragraph) string { return deck.Cell{Paragraphs: p}.Text() }
		m.clash(s, map[bool]string{true: "both changed the same paragraph", false: "both changed the same cell"}[cell == ""], text(base), text(ours), text(theirs))
		return
	}
	op := m.copy(ops.Write, s, "", cell, from)
	op.Text = linesOf(merged)
	m.changes = append(m.changes, op)
}

func axis(lines []deckdiff.Line) order.Edit {
	before, after := 0, 0
	for _, l := range lines {
		before, after = max(before, l.Before+1), max(after, l.After+1)
	}
	targets := make([]int, before)
	for _, l := range lines {
		if l.Before != deckdiff.None {
			targets[l.Before] = l.After
		}
	}
	return pairing.Of(targets, after)
}

func (e *edit) tableSteps(s *deckdiff.SlideDiff, pair *deckdiff.ShapeDiff) {
	for _, c := range order.Changes(axis(pair.Rows)) {
		e.add(step{aspect: rowOrder, slide: s, shape: pair, change: c})
	}
	for _, c := range order.Changes(axis(pair.Columns)) {
		e.add(step{aspect: columnOrder, slide: s, shape: pair, change: c})
	}
	for _, row := range pair.Rows {
		for _, column := range pair.Columns {
			if a, b := pair.Cells(row, column); a != nil && b != nil && retyped(a.Paragraphs, b.Paragraphs) {
				e.add(step{aspect: cellText, slide: s, shape: pair, row: row, column: column})
			}
		}
	}
}

func cellAt(row, column int) string { return "!" + formula.CellAt(row, column).String() }

// table puts the rows and the columns in order, and then writes the cells.
func (m shapeMerge) table(steps []step) {
	s := steps[0]
	rows, newRows := m.lines(steps, rowOrder)
	columns, newColumns := m.lines(steps, columnOrder)
	for y, row := range rows.Ours {
		for x, column := range columns.Ours {
			if (newRows[y] || newColumns[x]) && row != order.None && column != order.None {
				m.changes = append(m.changes, m.copy(ops.Write, s, WhatCell, cellAt(row, column), cellAt(y, x)))
			}
		}
	}
	theirRows, theirColumns := axis(m.onto.Rows), axis(m.onto.Columns)
	for _, s := range steps {
		if s.aspect != cellText {
			continue
		}
		base, ours := s.shape.Cells(s.row, s.column)
		y, x := theirRows.Other(pairing.Old, s.row.Before), theirColumns.Other(pairing.Old, s.column.Before)
		if y == order.None || x == order.None || m.onto.After.Table.Rows[y].Cells[x].Hidden && !base.Hidden {
			m.clash(s, "the cell has since been removed", base.Text(), ours.Text(), "")
			continue
		}
		m.text(s, cellAt(rows.Theirs[y], columns.Theirs[x]), cellAt(s.row.After, s.column.After), base.Paragraphs, ours.Paragraphs, m.onto.After.Table.Rows[y].Cells[x].Paragraphs)
	}
}

// lines carries the changes to the order of rows, or of columns. It also returns those of the source that it inserts.
func (m shapeMerge) lines(steps []step, which aspect) (order.Plan, map[int]bool) {
	s := steps[0]
	ours, theirs, noun, text := axis(s.shape.Rows), axis(m.onto.Rows), "row", (*deck.Table).RowText
	name := func(at, n int) string { return fmt.Sprintf("%s!%d:%d", m.at, at+1, at+n) }
	if which == columnOrder {
		ours, theirs, noun, text = axis(s.shape.Columns), axis(m.onto.Columns), "column", (*deck.Table).ColumnText
		name = func(at, n int) string { return m.at + "!" + formula.Column(at) + ":" + formula.Column(at+n-1) }
	}
	var changes []order.Change
	for _, s := range steps {
		if s.aspect == which {
			changes = append(changes, s.change)
		}
	}
	plan := order.Merge(ours, theirs, changes, func(a, b int) bool { return text(s.shape.After.Table, a) == text(m.onto.After.Table, b) })
	for _, c := range changes {
		now := theirs.Other(pairing.Old, c.Base)
		if slices.Contains(plan.Clashes, c) {
			m.clash(s, "both moved or removed the same "+noun, text(s.shape.Before.Table, c.Base), "", "")
		} else if c.Kind == ops.Delete && now != order.None && m.rewritten(which, c.Base) {
			m.clash(s, "one removed a "+noun+" that the other changed", text(s.shape.Before.Table, c.Base), "", text(m.onto.After.Table, now))
		}
	}
	inserted := map[int]bool{}
	for _, a := range plan.Actions {
		op := ops.Op{Kind: a.Kind, At: name(a.At, a.N)}
		if a.Kind == ops.Move {
			op.To = name(a.To, a.N)
		}
		for i := 0; a.Kind == ops.Insert && i < a.N; i++ {
			inserted[a.Ours+i] = true
		}
		m.changes = append(m.changes, op)
	}
	return plan, inserted
}

// rewritten reports whether the other version has new text in a row, or a column, of the base.
func (m shapeMerge) rewritten(which aspect, index int) bool {
	for _, row := range m.onto.Rows {
		for _, column := range m.onto.Columns {
			if which == rowOrder && row.Before != index || which == columnOrder && column.Before != index {
				continue
			}
			if a, b := m.onto.Cells(row, column); b != nil && (a == nil && b.Text() != "" || a != nil && retyped(a.Paragraphs, b.Paragraphs)) {
				return true
			}
		}
	}
	return false
}
