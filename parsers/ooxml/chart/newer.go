package chart

import (
	"strconv"
	"strings"

	"docket/parsers/ooxml"
)

// dimensions are the lists that make up a series.
type dimensions struct {
	categories, values list
	others             []Dimension
}

// readRegion reads the series of a chart from Office 2016, such as a waterfall, and names their kinds.
// Such a chart keeps its data apart, in lists that each series names by a number.
func (r *reader) readRegion(region *ooxml.Node) (kinds []string) {
	lists := map[string]dimensions{}
	for n := range region.Claim().All("series") {
		layout := n.Attr("layoutId")
		kinds = append(kinds, kindOfLayout(layout))
		if n.Child("dataId") == nil { // A Pareto line is worked out from the columns under it.
			continue
		}
		n.Claim("layoutId")
		id := r.choice(n.Child("dataId"), "")
		found, ok := lists[id]
		if !ok {
			found = r.readDimensions(id)
			lists[id] = found
		}
		s := Series{Plot: Bars, Others: found.others, Facts: []Fact{{labelDrawn, kindOfLayout(layout), "as the others"}}}
		if layout == "treemap" || layout == "sunburst" {
			s.Plot = Pie
		}
		r.Horizontal = layout == "funnel"
		r.readSeries(&s, n, found.categories, found.values)
		// The bars of a waterfall that stand on the ground change every height after them.
		var totals []string
		for total := range n.Child("layoutPr").Claim().Child("subtotals").Claim().All("idx") {
			if i, err := strconv.Atoi(total.Attr("val")); err == nil {
				total.Claim("val")
				totals = append(totals, r.pointName(&s, i))
			}
		}
		s.Facts = append(s.Facts, Fact{"totals", strings.Join(totals, ", "), "none"})
		r.finish(s, n, region.Name)
	}
	return kinds
}

func (r *reader) readDimensions(id string) (found dimensions) {
	for data := range r.part.Root.Child("chartData").Claim().All("data") {
		if data.Attr("id") != id {
			continue
		}
		for _, n := range data.Claim("id").Children {
			switch holder := (&ooxml.Node{}).With(n); {
			case n.Name != "strDim" && n.Name != "numDim":
			case n.Attr("type") == "cat" && found.categories.Texts == nil:
				n.Claim("type")
				found.categories = r.data(holder, "categories")
			case n.Name == "numDim" && found.values.Texts == nil:
				found.values = r.data(holder, "values")
			case !r.ofCells:
				found.others = append(found.others, Dimension{n.Use("type"), r.data(holder, n.Attr("type")).Data})
			}
		}
	}
	return found
}

func kindOfLayout(layout string) string {
	switch layout {
	case "clusteredColumn":
		return "histogram"
	case "paretoLine":
		return "Pareto"
	case "boxWhisker":
		return "box and whisker"
	case "regionMap":
		return "map"
	}
	return layout
}
