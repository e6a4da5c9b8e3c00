// Package chart reads and compares the charts of workbooks, documents and decks.
package chart

import (
	"image/color"
	"slices"

	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
)

// A Chart is one version of a chart. It must not change once it is read.
type Chart struct {
	// Kind is as in "stacked column" or "column and line".
	Kind, Title string
	// Stacked series stand on one another; Whole ones also fill the height.
	Stacked, Whole, Horizontal bool
	Series                     []Series
	// Facts are all but the data that is put in words, the kind and the title included.
	Facts []Fact
	// Ranges are the cells that the chart is drawn from.
	Ranges []Range

	// damaged is set if the part cannot be read.
	damaged bool
	rest    *account.Rest
	// untitled says whether the program may put a title where there is none.
	untitled *account.Rest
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

// A Series is one row of figures.
type Series struct {
	Name string
	Plot Plot
	// Categories are the places across, for Dots.
	Categories, Values Data
	// Others are further lists, such as the sizes of bubbles.
	Others []Dimension
	// Colors has one colour or, if they vary as in a pie, one for each category.
	Colors []color.NRGBA
	// Column is its column in the chart's Table, and Labels that of its categories.
	Column, Labels int
	Facts          []Fact

	// varied is set if each point gets a colour of its own.
	varied bool
	// source is the formula of its values.
	source string
	// paints are its own, under "", and those of single points, under their names.
	paints []paint
	rest   *account.Rest
}

type paint struct {
	point string
	drawingml.Paint
	// guessed is set if the program that shows the chart picks the colour.
	guessed bool
}

// Data is a list of values or labels.
type Data struct {
	Texts []string
	// Numbers are NaN where a point is missing or is no number.
	Numbers []float64
}

// A Dimension is a list with a name.
type Dimension struct {
	Name string
	Data
}

// A Fact is one thing that a chart says, as in "value axis start" and "300".
type Fact struct {
	Label, Text string
	// absent is what holds without it, as in "automatic".
	absent string
}

// A Range is the cells of a workbook that a chart keeps a copy of.
type Range struct {
	// Role is as in "values", "categories", "name" or "title".
	Role, Formula string
	// Values are as they are written. They are nil for labels of several levels.
	Values []string
}

// Table sets the series side by side, as columns that each start with a heading. They may differ in length.
func (c *Chart) Table() (columns [][]string) {
	for _, s := range c.Series {
		if s.Labels == len(columns) {
			columns = append(columns, slices.Concat([]string{""}, s.Categories.Texts))
		}
		columns = append(columns, slices.Concat([]string{s.Name}, s.Values.Texts))
		for _, other := range s.Others {
			columns = append(columns, slices.Concat([]string{s.Name + " (" + other.Name + ")"}, other.Texts))
		}
	}
	return columns
}

// add gives a series its columns. It shares the column of categories before it, if they are the same.
func (c *Chart) add(s Series) {
	s.Column = 1
	if len(c.Series) > 0 {
		last := c.Series[len(c.Series)-1]
		s.Labels, s.Column = last.Labels, last.Column+1+len(last.Others)
		first := c.Series[slices.IndexFunc(c.Series, func(other Series) bool { return other.Labels == last.Labels })]
		if len(s.Categories.Texts) > 0 && !slices.Equal(first.Categories.Texts, s.Categories.Texts) {
			s.Labels, s.Column = s.Column, s.Column+1
		}
	}
	c.Series = append(c.Series, s)
}

// Rest is all that was not put in the chart's words, for a chart that is added or removed.
func (c *Chart) Rest() *account.Rest {
	rests := []*account.Rest{c.rest, c.untitled}
	for _, s := range c.Series {
		rests = append(rests, s.rest)
	}
	return account.Join(rests...)
}

// Across has the place of each value of a series that is placed by numbers, and is nil for any other.
func (s Series) Across() []float64 {
	if s.Plot != Dots {
		return nil
	}
	return s.Categories.Numbers
}
