package deckdiff

import (
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml/chart"
	"docket/parsers/shape/deck"
)

// tableChanges gives each change the table's locator, and says where in it the change is.
func (s *ShapeDiff) tableChanges(model doc.Change) []doc.Change {
	var changes []doc.Change
	if s.After.Chart != nil && s.Before.Chart != nil {
		for _, d := range chart.CompareData(s.Before.Chart, s.After.Chart) {
			c := model
			c.Op, c.What, c.Before, c.After, c.Detail, c.Flags = d.Op, d.Label, d.Before, d.After, d.Detail, append(slices.Clip(c.Flags), d.Flags...)
			changes = append(changes, c)
		}
		return changes
	}
	whole := func(what, name string, lines []Line, text func(*deck.Table, int) string) {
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
	whole("column", "Column", s.Columns, (*deck.Table).ColumnText)
	whole("row", "Row", s.Rows, (*deck.Table).RowText)
	for _, row := range s.Rows {
		for _, column := range s.Columns {
			if x, y := s.Cells(row, column); x != nil && y != nil && !x.Same(*y) {
				c := model
				c.What, c.Before, c.After = "cell", x.Text(), y.Text()
				c.Detail = fmt.Sprintf("Row %d, column %d changed.", row.After+1, column.After+1)
				if y.Hidden {
					c.Flags = deck.Labels(true, s.After)
				}
				s.flagDisplaced(&c, row, column)
				changes = append(changes, c)
			}
		}
	}
	return changes
}
