package deck

import (
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/ooxml/chart"
)

// SeriesName names a column of a chart's data.
func (s *Shape) SeriesName(column int) string {
	return cmp.Or(s.Table.Rows[0].Cells[column].Text(), fmt.Sprint("column ", column+1))
}

// CategoryName names a row of a chart's data, as the series in a column labels it.
func (s *Shape) CategoryName(row, column int) string {
	labels := 0
	if i := slices.IndexFunc(s.Chart.Series, func(series chart.Series) bool { return series.Column == column }); i >= 0 {
		labels = s.Chart.Series[i].Labels
	}
	return cmp.Or(s.Table.Rows[row].Cells[labels].Text(), fmt.Sprint("point ", row))
}
