package deckdiff

import (
	"cmp"
	"fmt"

	"docket/parsers/doc"
	"docket/parsers/shape/deck"
)

// chartChanges tells of a chart's data by series and category.
func (s *ShapeDiff) chartChanges(model doc.Change) []doc.Change {
	var changes []doc.Change
	add := func(op doc.Op, what, before, after, detail string) {
		c := model
		c.Op, c.What, c.Before, c.After, c.Detail = op, what, before, after, detail
		changes = append(changes, c)
	}
	whole := func(what string, lines []Line, text func(*deck.Table, int) string, name func(*deck.Shape, int) string) {
		for _, l := range lines {
			switch {
			case l.Before == None:
				add(doc.OpAdd, what, "", text(s.After.Table, l.After), fmt.Sprintf("The %s “%s” was added to the chart.", what, name(s.After, l.After)))
			case l.After == None:
				add(doc.OpRemove, what, text(s.Before.Table, l.Before), "", fmt.Sprintf("The %s “%s” was removed from the chart.", what, name(s.Before, l.Before)))
			case l.Moved:
				add(doc.OpMove, what, text(s.Before.Table, l.Before), text(s.After.Table, l.After), fmt.Sprintf("The %s “%s” was moved.", what, name(s.After, l.After)))
			}
		}
	}
	whole("series", s.Columns, (*deck.Table).ColumnText, (*deck.Shape).SeriesName)
	whole("category", s.Rows, (*deck.Table).RowText, func(shape *deck.Shape, row int) string { return shape.CategoryName(row, 0) })
	for _, row := range s.Rows {
		for _, column := range s.Columns {
			x, y := s.Cells(row, column)
			switch {
			case x == nil || y == nil || x.Same(*y):
			case row.After == 0:
				add(doc.OpChange, "series", x.Text(), y.Text(), "A series of the chart was renamed.")
			case !s.After.Chart.Plots(column.After):
				add(doc.OpChange, "category", x.Text(), y.Text(), "A category of the chart was renamed.")
			default:
				add(doc.OpChange, "chart", x.Text(), y.Text(), fmt.Sprintf("%s · %s: %s is now %s.", s.After.SeriesName(column.After),
					s.After.CategoryName(row.After, column.After), cmp.Or(x.Text(), "no value"), cmp.Or(y.Text(), "no value")))
				s.flagDisplaced(&changes[len(changes)-1], row, column)
			}
		}
	}
	return changes
}
