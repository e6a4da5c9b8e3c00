package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
)

// What a change to a chart's data is about.
const (
	LabelSeries   = "series"
	LabelCategory = "category"
	LabelValue    = "chart"
)

// Rows is Table by rows, which all have one length. The first has the series' names.
func (c *Chart) Rows() (rows [][]string) {
	columns := c.Table()
	for x, column := range columns {
		for y, text := range column {
			if y == len(rows) {
				rows = append(rows, make([]string, len(columns)))
			}
			rows[y][x] = text
		}
	}
	return rows
}

// Cells is how many cells Rows has, for a caller to hold against its limit first.
func (c *Chart) Cells() int {
	columns, height := c.Table(), 0
	for _, column := range columns {
		height = max(height, len(column))
	}
	return height * len(columns)
}

// SeriesName names a column of the chart's Rows.
func SeriesName(rows [][]string, column int) string {
	return cmp.Or(rows[0][column], fmt.Sprint("column ", column+1))
}

// CategoryName names one of the chart's Rows, as the series in a column labels it.
func (c *Chart) CategoryName(rows [][]string, row, column int) string {
	labels := 0
	if i := slices.IndexFunc(c.Series, func(s Series) bool { return s.Column == column }); i >= 0 {
		labels = c.Series[i].Labels
	}
	return cmp.Or(rows[row][labels], fmt.Sprint("point ", row))
}

// Plots reports whether a column of the chart's Table holds values, and not categories.
func (c *Chart) Plots(column int) bool {
	return !slices.ContainsFunc(c.Series, func(s Series) bool { return s.Labels == column })
}

// CompareData tells of the data of two versions of a chart that keeps its own, by series and category.
func CompareData(before, after *Chart) (told []Difference) {
	if before.damaged || after.damaged {
		return nil
	}
	a, b := before.Rows(), after.Rows()
	matching := pairing.Strings(a, b)
	whole := func(label string, axis *pairing.Axis, text func(rows [][]string, i int) string, name func(c *Chart, rows [][]string, i int) string) {
		for _, p := range axis.Pairs() {
			switch i, j := p[pairing.Old], p[pairing.New]; {
			case i == pairing.None:
				told = append(told, Difference{Op: doc.OpAdd, Label: label, After: text(b, j), Detail: fmt.Sprintf("The %s “%s” was added to the chart.", label, name(after, b, j))})
			case j == pairing.None:
				told = append(told, Difference{Op: doc.OpRemove, Label: label, Before: text(a, i), Detail: fmt.Sprintf("The %s “%s” was removed from the chart.", label, name(before, a, i))})
			case axis.Moved(j):
				told = append(told, Difference{Op: doc.OpMove, Label: label, Before: text(a, i), After: text(b, j), Detail: fmt.Sprintf("The %s “%s” was moved.", label, name(after, b, j))})
			}
		}
	}
	whole(LabelSeries, matching.Columns, columnText, func(_ *Chart, rows [][]string, i int) string { return SeriesName(rows, i) })
	whole(LabelCategory, matching.Rows, func(rows [][]string, i int) string { return strings.Join(rows[i], " | ") },
		func(c *Chart, rows [][]string, i int) string { return c.CategoryName(rows, i, 0) })
	columns := matching.Columns.Pairs()
	for _, row := range matching.Rows.Pairs() {
		for _, column := range columns {
			if slices.Contains(row[:], pairing.None) || slices.Contains(column[:], pairing.None) {
				continue
			}
			y, x := row[pairing.New], column[pairing.New]
			d := Difference{Op: doc.OpChange, Before: a[row[pairing.Old]][column[pairing.Old]], After: b[y][x]}
			switch {
			case d.Before == d.After:
				continue
			case y == 0:
				d.Label, d.Detail = LabelSeries, "A series of the chart was renamed."
			case !after.Plots(x):
				d.Label, d.Detail = LabelCategory, "A category of the chart was renamed."
			default:
				d.Label = LabelValue
				d.Detail = fmt.Sprintf("%s · %s: %s is now %s.", SeriesName(b, x), after.CategoryName(b, y, x), cmp.Or(d.Before, "no value"), cmp.Or(d.After, "no value"))
				if displaced, ok := matching.Displaced[pairing.Cell{y, x}]; ok {
					d.Detail += " " + displaced.Sentence(func(label pairing.Cell) string { return a[label[0]][label[1]] })
					d.Flags = []string{doc.FlagFiguresMoved}
				}
			}
			told = append(told, d)
		}
	}
	return told
}

func columnText(rows [][]string, column int) string {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = row[column]
	}
	return strings.Join(texts, " | ")
}
