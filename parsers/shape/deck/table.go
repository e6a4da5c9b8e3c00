package deck

import (
	"fmt"
	"slices"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
)

// A Line is a row or a column of a table in both versions.
type Line struct {
	Pair
	Moved bool
}

// Cells returns the cells where a row and a column cross. One that its version
// lacks is nil.
func (s *ShapeDiff) Cells(row, column Line) (before, after *Cell) {
	if row.Before != None && column.Before != None {
		before = &s.Before.Table.Rows[row.Before].Cells[column.Before]
	}
	if row.After != None && column.After != None {
		after = &s.After.Table.Rows[row.After].Cells[column.After]
	}
	return before, after
}

func (c *textComparer) tables(s *ShapeDiff, a, b *Table) {
	if a == nil {
		a = &Table{}
	}
	if b == nil {
		b = &Table{}
	}
	s.Rows, s.Columns = alignTables(a, b)
	c.lines(s.Rows, func(i int) doc.Sum { return a.Rows[i].Look }, func(j int) doc.Sum { return b.Rows[j].Look })
	c.lines(s.Columns, func(i int) doc.Sum { return a.Columns[i] }, func(j int) doc.Sum { return b.Columns[j] })
	for _, row := range s.Rows {
		for _, column := range s.Columns {
			switch x, y := s.Cells(row, column); {
			case y == nil:
			case x == nil:
				c.expect(c.known[y.Look])
				c.paragraphs(nil, y.Paragraphs)
			default:
				c.expect(x.Look == y.Look)
				c.paragraphs(x.Paragraphs, y.Paragraphs)
			}
		}
	}
}

func (c *textComparer) lines(lines []Line, before, after func(int) doc.Sum) {
	for _, l := range lines {
		c.differs = c.differs || l.Moved || !l.Both()
		if l.Both() {
			c.expect(before(l.Before) == after(l.After))
		} else if l.After != None {
			c.expect(c.known[after(l.After)])
		}
	}
}

// Same reports whether two cells are the same in what is compared.
func (c Cell) Same(d Cell) bool {
	return !hasText(c.Paragraphs) && !hasText(d.Paragraphs) || slices.EqualFunc(c.Paragraphs, d.Paragraphs, Paragraph.Same)
}

// tableChanges gives each change the table's locator, and says where in it the change is.
func (s *ShapeDiff) tableChanges(model doc.Change) []doc.Change {
	if s.After.Chart != nil || s.Before.Chart != nil {
		return s.chartChanges(model)
	}
	var changes []doc.Change
	whole := func(what, name string, lines []Line, text func(*Table, int) string) {
		for _, l := range lines {
			c := model
			c.What, c.Before, c.After = what, "", ""
			switch {
			case l.Before == None:
				c.Op, c.After, c.Detail = doc.OpAdd, text(s.After.Table, l.After), fmt.Sprintf("%s %d was added.", name, l.After+1)
			case l.After == None:
				c.Op, c.Before, c.Detail = doc.OpRemove, text(s.Before.Table, l.Before), fmt.Sprintf("%s %d was removed.", name, l.Before+1)
			case l.Moved:
				c.Op, c.Before, c.After = doc.OpMove, text(s.Before.Table, l.Before), text(s.After.Table, l.After)
				c.Detail = fmt.Sprintf("%s %d was moved, and is now %s %d.", name, l.Before+1, what, l.After+1)
			default:
				continue
			}
			changes = append(changes, c)
		}
	}
	whole("column", "Column", s.Columns, (*Table).columnText)
	whole("row", "Row", s.Rows, (*Table).rowText)
	for _, row := range s.Rows {
		for _, column := range s.Columns {
			if x, y := s.Cells(row, column); x != nil && y != nil && !x.Same(*y) {
				c := model
				c.What, c.Before, c.After = "cell", x.Text(), y.Text()
				c.Detail = fmt.Sprintf("Row %d, column %d changed.", row.After+1, column.After+1)
				if y.Hidden {
					c.Flags = flagsOf(true, s.After)
				}
				changes = append(changes, c)
			}
		}
	}
	return changes
}

func (t *Table) rowText(i int) string { return joinCells(t.Rows[i].Cells) }

func (t *Table) columnText(i int) string {
	cells := make([]Cell, len(t.Rows))
	for r, row := range t.Rows {
		cells[r] = row.Cells[i]
	}
	return joinCells(cells)
}

func alignTables(a, b *Table) (rows, columns []Line) {
	down, across := pairing.Strings(a.texts(), b.texts())
	lines := func(axis *pairing.Axis) []Line {
		var all []Line
		for _, p := range axis.Pairs() {
			pair := Pair{p[pairing.Old], p[pairing.New]}
			all = append(all, Line{Pair: pair, Moved: pair.Both() && axis.Moved(pair.After)})
		}
		return all
	}
	return lines(down), lines(across)
}

func (t *Table) texts() [][]string {
	texts := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		texts[i] = make([]string, len(row.Cells))
		for j, cell := range row.Cells {
			texts[i][j] = cell.Text()
		}
	}
	return texts
}
