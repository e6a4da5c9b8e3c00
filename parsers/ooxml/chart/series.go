package chart

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
)

// labelDrawn is the label of a series' kind, in a chart of several.
const labelDrawn = "type"

// readPlot reads the series that are drawn in one way, and names the way.
func (r *reader) readPlot(n *ooxml.Node) string {
	kind, solid := strings.CutSuffix(strings.TrimSuffix(n.Name, "Chart"), "3D")
	plot := Lines
	switch kind {
	case "bar":
		plot = Bars
		if way := n.Child("barDir"); way.Attr("val") == "bar" || way.Attr("val") == "col" {
			r.Horizontal = way.Use("val") == "bar"
		}
		if n.Child("barDir").Attr("val") != "bar" {
			kind = "column"
		}
	case "area":
		plot = Areas
	case "scatter", "bubble":
		plot = Dots
	case "pie", "doughnut", "ofPie":
		plot = Pie
	}
	switch grouping := n.Child("grouping"); grouping.Attr("val") {
	case "stacked":
		kind, r.Stacked = "stacked "+kind, true
		grouping.Claim("val")
	case "percentStacked":
		kind, r.Stacked, r.Whole = "100% stacked "+kind, true, true
		grouping.Claim("val")
	case "clustered", "standard":
		if !solid { // In depth, one stands behind the other.
			r.choice(grouping, "")
		}
	}
	if solid {
		kind = "3-D " + kind
	}
	axes := r.nameAxes(n.Claim())
	shared := r.shown(n.Child("dLbls"))
	varied := plot == Pie || plot == Bars && n.Child("varyColors").Bool("val") && len(slices.Collect(n.All("ser"))) == 1
	for ser := range n.All("ser") {
		s := Series{Plot: plot, varied: varied, Facts: []Fact{{labelDrawn, kind, "as the others"}}}
		if slices.Contains(axes, "second value axis") {
			s.Facts = append(s.Facts, Fact{"axis", "the second value axis", "the first value axis"})
		}
		categories, values := r.data(cmp.Or(ser.Child("cat"), ser.Child("xVal")), "categories"), r.data(cmp.Or(ser.Child("val"), ser.Child("yVal")), "values")
		if sizes := r.data(ser.Child("bubbleSize"), "sizes"); len(sizes.Texts) > 0 {
			s.Others = []Dimension{{"size", sizes.Data}}
			r.typedIn(&s, "sizes", sizes)
		}
		r.readSeries(&s, ser, categories, values)
		r.readLabels(&s, ser.Child("dLbls"), shared)
		r.finish(s, ser, n.Name)
	}
	r.written = append(r.written, account.Value(kindChart, "axes", strings.Join(axes, ", ")))
	return kind
}

// typedIn makes a fact of data that no cell of the workbook stands behind.
func (r *reader) typedIn(s *Series, label string, l list) {
	if r.ofCells && !l.fromCells {
		s.Facts = append(s.Facts, Fact{label, strings.Join(l.Texts, ", "), "taken from cells"})
	}
}

func (r *reader) readSeries(s *Series, n *ooxml.Node, categories, values list) {
	name := r.data(n.Child("tx"), "name")
	s.Name = cmp.Or(strings.Join(name.Texts, " "), fmt.Sprint("Series ", len(r.Series)+1))
	s.Categories, s.Values, s.source = categories.Data, values.Data, values.formula
	r.typedIn(s, "name", name)
	r.typedIn(s, "categories", categories)
	r.typedIn(s, "values", values)
	for _, extra := range [][2]string{{"trendline", "trend line"}, {"errBars", "error bars"}} {
		var types []string
		for line := range n.All(extra[0]) {
			types = append(types, r.choice(cmp.Or(line.Claim().Child("trendlineType"), line.Child("errValType")), "shown"))
		}
		s.Facts = append(s.Facts, Fact{extra[1], strings.Join(types, " and "), "none"})
	}
	r.readColours(s, n)
	if values.format != "" && !strings.EqualFold(values.format, "General") && !values.fromCells {
		s.rest = account.Value(kindNumbers, "format", values.format)
	}
}

func (r *reader) finish(s Series, n *ooxml.Node, plot string) {
	// A series' numbers count only by the colour and the place that they give it.
	if order := n.Child("order"); order.Attr("val") == strconv.Itoa(len(r.Series)) {
		r.choice(order, "")
	}
	s.Facts, s.rest = given(s.Facts), account.Join(s.rest, r.part.Take(n.Claim(), kindChart, plot))
	r.add(s)
}

func (r *reader) readColours(s *Series, n *ooxml.Node) {
	const accents = 6
	index := len(r.Series)
	if _, err := strconv.ParseUint(n.Child("idx").Attr("val"), 10, 16); err == nil {
		index, _ = strconv.Atoi(r.choice(n.Child("idx"), ""))
	}
	read := func(owner *ooxml.Node, index int) paint {
		properties := owner.Child("spPr")
		if s.Plot == Lines || s.Plot == Dots {
			properties = properties.Child("ln")
		}
		if own, ok := r.palette.UsePaint(properties); ok {
			properties.Claim()
			return paint{Paint: own}
		}
		return paint{Paint: drawingml.Paint{Color: r.palette.Named(fmt.Sprint("accent", index%accents+1))}, guessed: true}
	}
	drawn := func(p paint, index int) color.NRGBA {
		if p.Color.A == 0 {
			return read(nil, index).Color
		}
		return p.Color
	}
	own := read(n, index)
	s.paints, s.Colors = []paint{own}, []color.NRGBA{drawn(own, index)}
	if s.varied = s.Plot == Pie || s.varied && own.guessed; s.varied {
		s.Colors = make([]color.NRGBA, len(s.Values.Numbers))
		for i := range s.Colors {
			s.Colors[i] = read(nil, i).Color
		}
	}
	for point := range n.All("dPt") {
		i, err := strconv.Atoi(point.Child("idx").Attr("val"))
		if err != nil || i < 0 {
			continue
		}
		p := read(point, i)
		if p.point = r.pointName(s, i); !p.guessed {
			point.Claim().Child("idx").Claim("val")
			s.paints = append(s.paints, p)
		}
		if s.varied && i < len(s.Colors) {
			s.Colors[i] = drawn(p, i)
		}
	}
}

// pointName names a point by its category, if that tells it from the others and is the chart's own.
func (r *reader) pointName(s *Series, i int) string {
	const mostSearched = 1000
	if names := s.Categories.Texts; !r.ofCells && i >= 0 && i < min(len(names), mostSearched) && names[i] != "" && slices.Index(names, names[i]) == i {
		return names[i]
	}
	return "point " + strconv.Itoa(i+1)
}

func ordinal(index string) string {
	if i, err := strconv.Atoi(index); err == nil {
		return strconv.Itoa(i + 1)
	}
	return index
}

// shown says what some data labels show.
func (r *reader) shown(labels *ooxml.Node) string {
	var parts []string
	for _, part := range [][2]string{{"showVal", "values"}, {"showPercent", "percentages"}, {"showCatName", "categories"}, {"showSerName", "the series' name"}, {"showBubbleSize", "sizes"}} {
		if r.on(labels.Claim().Child(part[0])) {
			parts = append(parts, part[1])
		}
	}
	if r.on(labels.Child("delete")) {
		return ""
	}
	return strings.Join(parts, " and ")
}

// readLabels reads the labels on a series' points. One that is typed need not say what the point's value is.
func (r *reader) readLabels(s *Series, labels *ooxml.Node, shared string) {
	if labels != nil {
		shared = r.shown(labels)
	}
	s.Facts = append(s.Facts, Fact{"labels", shared, "none"})
	for label := range labels.All("dLbl") {
		i, err := strconv.Atoi(label.Child("idx").Attr("val"))
		if err != nil {
			continue
		}
		r.choice(label.Child("idx"), "")
		point, own := r.pointName(s, i), r.shown(label)
		if text := r.typed(label.Child("tx"), "label"); text != "" {
			s.Facts = append(s.Facts, Fact{"typed label at " + point, text, "none"})
		}
		if own != shared {
			s.Facts = append(s.Facts, Fact{"label at " + point, cmp.Or(own, "not shown"), "as the others"})
		}
	}
}
