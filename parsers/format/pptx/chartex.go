package pptx

import (
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// takeRegion reads the series of a chart from Office 2016, such as a waterfall, and names their kinds.
// Such a chart keeps its data apart, in lists that each series names by a number.
func (c *chartReader) takeRegion(region *ooxml.Node) (kinds []string) {
	lists := map[string]dimensions{}
	for series := range region.All("series") {
		layout := series.Attr("layoutId")
		kinds = append(kinds, ooxml.ChartKind(layout))
		id := series.Child("dataId")
		if id == nil { // A Pareto line is worked out from the columns under it.
			continue
		}
		found, ok := lists[id.Attr("val")]
		if !ok {
			found = c.takeDimensions(id.Attr("val"))
			lists[id.Attr("val")] = found
		}
		plot := deck.Bars
		if layout == "treemap" || layout == "sunburst" {
			plot = deck.Pie
		}
		c.shape.Chart.Horizontal = layout == "funnel"
		c.addSeries(series, plot, found)
		c.takeTotals(series, found.categories.texts)
	}
	return kinds
}

func (c *chartReader) takeDimensions(id string) (found dimensions) {
	for list := range c.root.Child("chartData").All("data") {
		if list.Attr("id") != id {
			continue
		}
		for _, n := range list.TakeEach("strDim", "numDim") {
			switch d := c.takeData(&ooxml.Node{Children: []*ooxml.Node{n}}); {
			case n.Attr("type") == "cat" && found.categories.texts == nil:
				found.categories = d
			case n.Name == "numDim" && found.values.texts == nil:
				found.values = d
			default:
				found.others = append(found.others, dimension{n.Attr("type"), d})
			}
		}
	}
	return found
}

// takeTotals reads which bars of a waterfall stand on the ground, since that changes every height after them.
func (c *chartReader) takeTotals(series *ooxml.Node, categories []string) {
	var names []string
	for _, n := range series.Child("layoutPr", "subtotals").TakeEach("idx") {
		if i := int(number(n, "val")); i >= 0 && i < len(categories) && categories[i] != "" && slices.Index(categories, categories[i]) == i {
			names = append(names, categories[i])
		} else {
			names = append(names, "point "+strconv.Itoa(i+1))
		}
	}
	c.fact("totals", strings.Join(names, ", "))
}
