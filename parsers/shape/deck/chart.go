package deck

import (
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/doc"
)

// SeriesName names a column of a chart's data.
func (s *Shape) SeriesName(column int) string {
	return cmp.Or(s.Table.Rows[0].Cells[column].Text(), fmt.Sprint("column ", column+1))
}

// CategoryName names a row of a chart's data, as the series in a column labels it.
func (s *Shape) CategoryName(row, column int) string {
	labels := 0
	if i := slices.IndexFunc(s.Chart.Series, func(series Series) bool { return series.Column == column }); i >= 0 {
		labels = s.Chart.Series[i].Labels
	}
	return cmp.Or(s.Table.Rows[row].Cells[labels].Text(), fmt.Sprint("point ", row))
}

// Plots reports whether a column of the chart's data holds values, and not categories.
func (c *Chart) Plots(column int) bool {
	return !slices.ContainsFunc(c.Series, func(s Series) bool { return s.Labels == column })
}

// chartChanges tells of a chart's data by series and category.
func (s *ShapeDiff) chartChanges(model doc.Change) []doc.Change {
	var changes []doc.Change
	add := func(op doc.Op, what, before, after, detail string) {
		c := model
		c.Op, c.What, c.Before, c.After, c.Detail = op, what, before, after, detail
		changes = append(changes, c)
	}
	whole := func(what string, lines []Line, text func(*Table, int) string, name func(*Shape, int) string) {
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
	whole("series", s.Columns, (*Table).columnText, (*Shape).SeriesName)
	whole("category", s.Rows, (*Table).rowText, func(shape *Shape, row int) string { return shape.CategoryName(row, 0) })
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
			}
		}
	}
	return changes
}
