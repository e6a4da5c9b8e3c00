package deck

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
)

// A Chart is how a shape's table of data is drawn. The table's first row names the
// series, and its first column the categories.
type Chart struct {
	Title string
	// Stacked series stand on one another; Whole ones also fill the height.
	Stacked, Whole, Horizontal bool
	Series                     []Series
}

// Plot is how a series is drawn.
type Plot uint8

// The plots. Other kinds of chart are drawn as the nearest of these.
const (
	Bars Plot = iota
	Lines
	Areas
	Dots
	Pie
)

// A Series is one column of a chart's data.
type Series struct {
	Plot Plot
	// Column is its column in the table, and Labels that of its categories.
	Column, Labels int
	// Values has one for each category, which is NaN where there is none. So has
	// Across, if the series is placed by numbers.
	Values, Across []float64
	// Colors has one colour or, for a pie, one for each category.
	Colors []color.NRGBA
}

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
