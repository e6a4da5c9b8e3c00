package pptx

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

const whatChart = "a chart's formatting"

// A chartReader sets a chart's series side by side, as the columns of a table.
type chartReader struct {
	*openPart
	palette palette
	shape   *deck.Shape
	// columns each start with a heading.
	columns [][]string
	// labels is the latest column of categories.
	labels int
	// written holds the data as the file has it, and ranges where in a workbook that is from.
	written ooxml.Node
	ranges  []dataRange
}

// takeChart reads a chart's data, titles and scale. One with no series that are
// known here is left to be a trace.
func (s shapeReader) takeChart(shape *deck.Shape, link *ooxml.Node) {
	i, ok := s.byID[link.RelID("id")]
	if !ok || s.rels[i].Type != "chart" && s.rels[i].Type != "chartEx" || s.rels[i].External || !s.pkg.Has(s.rels[i].Target) {
		return
	}
	part, err := s.tryOpen(s.rels[i].Target)
	if err != nil {
		return
	}
	chart := part.root.Child("chart")
	area := chart.Child("plotArea")
	if area == nil || !slices.ContainsFunc(area.Children, func(plot *ooxml.Node) bool { return plot.Child("ser") != nil || plot.Child("series") != nil }) {
		return
	}
	s.follow(link.RelID("id"))
	link.Attrs = slices.DeleteFunc(link.Attrs, ooxml.Attr.IsRel)
	shape.Chart, shape.TextPart = &deck.Chart{}, part.part
	c := &chartReader{openPart: part, palette: s.palette.overridden(part.root), shape: shape}
	c.takeTitle("title", chart)
	if len(shape.Facts) > 0 && shape.Facts[len(shape.Facts)-1].What == deck.FactChart {
		shape.Chart.Title = shape.Facts[len(shape.Facts)-1].Text
	}
	var kinds []string
	for _, n := range area.Children {
		switch {
		case n.Child("ser") != nil:
			kinds = append(kinds, c.takePlot(n))
		case n.Child("series") != nil:
			kinds = append(kinds, c.takeRegion(n)...)
		case strings.HasSuffix(n.Name, "Ax") || n.Name == "axis":
			c.takeAxis(n)
		}
	}
	c.fact("type", strings.Join(slices.Compact(kinds), " and "))
	shape.Table = c.table()
	if len(shape.Table.Rows) == 0 {
		shape.Chart, shape.Table = nil, nil
	}
	shape.Rest = append(shape.Rest, part.traces("the way a chart's data is stored", &c.written, deck.RepeatsText)...)
	shape.Rest = append(shape.Rest, c.takeWorkbook()...)
	shape.Rest = append(shape.Rest, part.remainder(whatChart)...)
}

func (c *chartReader) fact(label, text string) {
	if text != "" {
		c.shape.Facts = append(c.shape.Facts, deck.Fact{What: deck.FactChart, Label: label, Text: text, Key: text})
	}
}

// takeTitle leaves the look of the title's runs in the tree.
func (c *chartReader) takeTitle(label string, owner *ooxml.Node) {
	text := owner.Child("title", "tx")
	var lines []string
	if typed := text.Child("txData"); typed.Child("f") == nil && typed.Child("v") != nil {
		lines, typed.Child("v").Text = []string{typed.Child("v").Text}, ""
	} else {
		lines = c.takeData(text).texts
	}
	for p := range text.Child("rich").All("p") {
		var line strings.Builder
		for t := range p.Find("t") {
			line.WriteString(ooxml.Unescape(t.Text))
			t.Text = ""
		}
		lines = append(lines, line.String())
	}
	c.fact(label, strings.Join(lines, "\n"))
}

// takeAxis reads the ends of a scale, since moving them changes what a chart seems to say.
func (c *chartReader) takeAxis(axis *ooxml.Node) {
	name := "category axis"
	scale := axis.Child("valScaling")
	if axis.Name == "valAx" || scale != nil {
		name = "value axis"
	}
	c.takeTitle(name+" title", axis)
	for _, end := range [][2]string{{"min", " start"}, {"max", " end"}} {
		if n := axis.Child("scaling", end[0]); n != nil && len(n.Attrs) == 1 && n.Attr("val") != "" && len(n.Children) == 0 {
			c.fact(name+end[1], take(axis.Child("scaling"), end[0]).Attr("val"))
		} else if value := scale.Attr(end[0]); value != "" && value != "auto" {
			c.fact(name+end[1], value)
			takeAttrs(scale, end[0])
		}
	}
}

// takePlot reads the series that are drawn in one way, and names the way.
func (c *chartReader) takePlot(n *ooxml.Node) string {
	kind := strings.TrimSuffix(strings.TrimSuffix(n.Name, "Chart"), "3D")
	plot, chart := deck.Lines, c.shape.Chart
	switch kind {
	case "bar":
		plot, chart.Horizontal = deck.Bars, n.Child("barDir").Attr("val") == "bar"
		if !chart.Horizontal {
			kind = "column"
		}
	case "area":
		plot = deck.Areas
	case "scatter", "bubble":
		plot = deck.Dots
	case "pie", "doughnut", "ofPie":
		plot = deck.Pie
	}
	switch n.Child("grouping").Attr("val") {
	case "stacked":
		kind, chart.Stacked = "stacked "+kind, true
	case "percentStacked":
		kind, chart.Stacked, chart.Whole = "100% stacked "+kind, true, true
	}
	for series := range n.All("ser") {
		found := dimensions{categories: c.takeData(cmp.Or(series.Child("cat"), series.Child("xVal"))), values: c.takeData(cmp.Or(series.Child("val"), series.Child("yVal")))}
		if sizes := c.takeData(series.Child("bubbleSize")); len(sizes.texts) > 0 {
			found.others = []dimension{{"size", sizes}}
		}
		c.addSeries(series, plot, found)
	}
	return kind
}

// dimensions are the lists that make up a series.
type dimensions struct {
	categories, values data
	others             []dimension
}

type dimension struct {
	name string
	data
}

func (c *chartReader) addSeries(n *ooxml.Node, plot deck.Plot, found dimensions) {
	index := len(c.shape.Chart.Series)
	name := cmp.Or(strings.Join(c.takeData(n.Child("tx")).texts, " "), fmt.Sprint("Series ", index+1))
	categories, values := found.categories, found.values
	if c.columns == nil || len(categories.texts) > 0 && !slices.Equal(c.columns[c.labels][1:], categories.texts) {
		c.labels, c.columns = len(c.columns), append(c.columns, append([]string{""}, categories.texts...))
	}
	series := deck.Series{Plot: plot, Column: len(c.columns), Labels: c.labels, Values: values.numbers}
	if plot == deck.Dots {
		series.Across = categories.numbers
	}
	c.columns = append(c.columns, append([]string{name}, values.texts...))
	for _, other := range found.others {
		c.columns = append(c.columns, append([]string{name + " (" + other.name + ")"}, other.texts...))
	}
	if n.Child("idx") != nil {
		index = int(number(n.Child("idx"), "val"))
	}
	series.Colors = []color.NRGBA{c.colour(n, index, plot)}
	if plot == deck.Pie {
		series.Colors = make([]color.NRGBA, len(series.Values))
		for i := range series.Colors {
			series.Colors[i] = c.colour(nil, i, plot)
		}
		for point := range n.All("dPt") {
			if i := int(number(point.Child("idx"), "val")); i >= 0 && i < len(series.Colors) {
				series.Colors[i] = c.colour(point, i, plot)
			}
		}
	}
	c.shape.Chart.Series = append(c.shape.Chart.Series, series)
}

func (c *chartReader) colour(n *ooxml.Node, index int, plot deck.Plot) color.NRGBA {
	const accents = 6
	properties := n.Child("spPr")
	if plot == deck.Lines || plot == deck.Dots {
		properties = properties.Child("ln")
	}
	if fill, _ := c.palette.fill(properties, unknown, nil); !fill.Empty() {
		return fill.Color
	}
	return c.palette.named(fmt.Sprint("accent", max(index, 0)%accents+1))
}

func (c *chartReader) table() *deck.Table {
	height := 0
	for _, column := range c.columns {
		height = max(height, len(column))
	}
	table := c.pad(&deck.Table{Rows: make([]deck.Row, height)}, len(c.columns))
	for y, row := range table.Rows {
		for x, column := range c.columns {
			if y < len(column) && column[y] != "" {
				row.Cells[x].Paragraphs = []deck.Paragraph{plainParagraph(column[y], 0)}
			}
		}
	}
	return table
}
