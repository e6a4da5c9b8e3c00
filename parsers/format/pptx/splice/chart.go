package splice

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/chart"
	"docket/parsers/ops"
)

// mostSeries is the number that PowerPoint allows in one chart.
const mostSeries = 255

func (d *draft) chart(op ops.Op) error {
	at, err := d.find(op.At)
	if err != nil {
		return err
	} else if at.Shape == nil || at.Shape.Chart == nil {
		return op.NotFor(`a chart, like slide:3/shape:7. To make one, use insert with "what":"chart"`)
	} else if err := d.check(op.At, at); err != nil {
		return err
	}
	return d.setChart(at, op)
}

// draftOf reads an operation's data, which has no ranges yet.
func draftOf(op ops.Op, from1904 bool) (chart.Draft, error) {
	made := chart.Draft{Type: op.Type, Categories: chart.Cells{Format: "General"}}
	if op.Categories.Range != "" || slices.ContainsFunc(op.Series, func(s ops.Series) bool { return s.Values.Range != "" }) {
		return made, errors.New(`on a slide, "categories" and "values" are lists, as in ["Jul","Aug"] and [5,6]`)
	} else if len(op.Series) > mostSeries {
		return made, fmt.Errorf("%w: a chart has at most %d series", doc.ErrLimit, mostSeries)
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	words := slices.ContainsFunc(op.Categories.List, func(v ops.Value) bool {
		return v.Kind != doc.NumberValue && v.Kind != doc.DateValue && v.Kind != doc.EmptyValue
	})
	for _, v := range op.Categories.List {
		if words {
			made.Categories.Format = ""
		} else if v.Kind == doc.DateValue {
			day := time.Date(v.Time.Year(), v.Time.Month(), v.Time.Day(), 0, 0, 0, 0, time.UTC)
			v.Text, made.Categories.Format = strconv.FormatInt((day.Unix()-epoch.Unix())/(24*60*60), 10), `yyyy\-mm\-dd`
		}
		made.Categories.Values = append(made.Categories.Values, v.Text)
	}
	for _, s := range op.Series {
		series := chart.DraftSeries{Name: chart.Cells{Values: []string{s.Name}}, Values: chart.Cells{Format: "General"}}
		for _, v := range s.Values.List {
			series.Values.Values = append(series.Values.Values, v.Text)
		}
		made.Series = append(made.Series, series)
	}
	return made, nil
}

func (s *newShape) chart() error {
	if err := s.findRoom(leastHeight); err != nil {
		return err
	}
	name := ""
	if s.like.Shape != nil {
		if s.op.Type != "" {
			return errors.New(`give "like" or "type", not both`)
		} else if s.like.Shape.Chart == nil {
			return fmt.Errorf("%w: the chart at %s is missing", doc.ErrDamaged, s.op.Like)
		}
		name = s.copier(s.file).part(s.like.Shape.TextPart)
	} else {
		made, err := draftOf(s.op, false)
		if err != nil {
			return err
		} else if made.Type == "pie" && len(made.Series) > 1 {
			return errors.New("a pie shows one series")
		}
		book, err := newWorkbook(&made)
		if err != nil {
			return err
		}
		name = s.add("charts/chart", "drawingml.chart", nil)
		embedded := s.addLike(path.Join(path.Dir(s.pkg.Main()), "embeddings/Microsoft_Excel_Sheet.xlsx"), typePrefix+"spreadsheetml.sheet", book)
		made.Title, made.TextSize, made.Strict, made.Workbook = *cmp.Or(s.op.Title, new("")), 14, s.spaces.strict(), s.relate(name, "package", embedded)
		s.store(name, made.XML())
	}
	s.put(s.frame("Chart", `<c:chart xmlns:c="`+s.spaces.graphic("chart")+`" r:id="`+s.relate(s.on.slide.part, "chart", name)+`"/>`))
	if s.like.Shape == nil {
		return nil
	}
	at, err := s.placed()
	if err != nil {
		return err
	}
	s.op.Title = cmp.Or(s.op.Title, new(""))
	return s.setChart(at, s.op)
}

// seriesOf lists a chart's series, in the order in which they are read.
func seriesOf(root *ooxml.Node) []*ooxml.Node {
	var all []*ooxml.Node
	for _, plot := range root.Child("chart", "plotArea").Elements() {
		all = slices.AppendSeq(all, plot.All("ser"))
	}
	return all
}

// holders are the elements for the name, the categories and the values of a series. Any may be nil.
func holders(series *ooxml.Node) [3]*ooxml.Node {
	return [3]*ooxml.Node{series.Child("tx"), cmp.Or(series.Child("cat"), series.Child("xVal")), cmp.Or(series.Child("val"), series.Child("yVal"))}
}

// cellsOf reads the range and the copy of its values within a holder.
func cellsOf(holder *ooxml.Node) (c chart.Cells) {
	for f := range holder.Find("f") {
		c.Formula = f.Text
	}
	for code := range holder.Find("formatCode") {
		c.Format = code.Text
	}
	if holder.Child("numRef") != nil || holder.Child("numLit") != nil {
		c.Format = cmp.Or(c.Format, "General")
	}
	if v := holder.Child("v"); v != nil {
		c.Values = []string{ooxml.Unescape(v.Text)}
	}
	points := slices.Collect(holder.Find("pt"))
	for count := range holder.Find("ptCount") {
		c.Values = make([]string, min(max(0, whole(count, "val")), 16*len(points)+1024))
	}
	for _, pt := range points {
		if i := whole(pt, "idx"); i >= 0 && i < len(c.Values) {
			c.Values[i] = ooxml.Unescape(pt.Child("v").Content())
		}
	}
	return c
}

func sameValues(a, b chart.Cells) bool {
	return slices.EqualFunc(a.Values, b.Values, func(x, y string) bool { return x == y || b.Format != "" && chart.Plain(x) == chart.Plain(y) })
}

// setChart changes the copy of the data that a chart is drawn from, and the workbook that PowerPoint edits.
func (d *draft) setChart(at place, op ops.Op) error {
	name := at.Shape.TextPart
	p := d.fresh(name)
	old := seriesOf(p.root)
	if err := cmp.Or(d.err, whyNoData(old)); err != nil {
		return err
	}
	if op.Categories = new(*op.Categories); cellsOf(holders(old[0])[1]).Format != "" {
		op.Categories.List = asFigures(op.Categories.List)
	}
	made, err := draftOf(op, p.root.Child("date1904").Bool("val"))
	if err != nil {
		return err
	}
	if was := cellsOf(holders(old[0])[1]); made.Categories.Format != "" && was.Format != "" {
		made.Categories.Format = was.Format
	} else if made.Categories.Format == "" && old[0].Child("xVal") != nil && was.Format != "" {
		return errors.New(`the "categories" of a scatter chart are its places across, and must be numbers`)
	}
	kept := keptSeries(old, made.Series)
	for i := range made.Series {
		made.Series[i].Values.Format = cmp.Or(cellsOf(holders(kept[min(i, len(kept)-1)])[2]).Format, "General")
	}
	if len(made.Series) > len(old) && strings.HasPrefix(p.parentOf(old[len(old)-1]).Name, "pie") {
		return errors.New("a pie shows one series")
	}
	if err := d.updateWorkbook(name, old, &made); err != nil {
		return err
	}
	at.slide.stale = true
	p.writeSeries(old, kept, made)
	if op.Title != nil && *op.Title != at.Shape.Chart.Title {
		d.setTitle(p, *op.Title)
	}
	return nil
}

// asFigures reads categories as a chart of dates or numbers shows them, if all can be.
func asFigures(list []ops.Value) []ops.Value {
	figures := slices.Clone(list)
	for i, v := range list {
		if day, err := time.Parse(time.DateOnly, v.Text); err == nil {
			figures[i].Kind, figures[i].Time = doc.DateValue, day
		} else if ops.IsNumber(v.Text) {
			figures[i].Kind = doc.NumberValue
		} else if v.Text != "" {
			return list
		}
	}
	return figures
}

func whyNoData(series []*ooxml.Node) error {
	if len(series) == 0 {
		return errors.New("only PowerPoint can change the data of this kind of chart")
	}
	first := cellsOf(holders(series[0])[1])
	for _, s := range series {
		switch categories := holders(s)[1]; {
		case s.Child("bubbleSize") != nil:
			return errors.New("only PowerPoint can change the data of a bubble chart")
		case len(slices.Collect(categories.Find("lvl"))) > 1:
			return errors.New("the chart's categories have several levels, which only PowerPoint can change")
		case categories != nil && !sameValues(cellsOf(categories), first):
			return errors.New("each series of the chart has categories of its own, which only PowerPoint can change")
		case holders(s)[2] == nil:
			return errors.New("a series of the chart has no values; saving the deck in PowerPoint mends that")
		}
	}
	return nil
}

// keptSeries are the series that stay, with their looks: those of the new names if only some are left out, or else the first.
func keptSeries(old []*ooxml.Node, made []chart.DraftSeries) (kept []*ooxml.Node) {
	for _, n := range old {
		if len(kept) < len(made) && slices.Equal(cellsOf(n.Child("tx")).Values, made[len(kept)].Name.Values) {
			kept = append(kept, n)
		}
	}
	if len(kept) < len(made) {
		return old[:min(len(old), len(made))]
	}
	return kept
}

func (p *part) writeSeries(old, kept []*ooxml.Node, made chart.Draft) {
	index := 0
	for _, n := range old {
		index = max(index, whole(n.Child("idx"), "val")+1, whole(n.Child("order"), "val")+1)
		if i := slices.Index(kept, n); i >= 0 {
			p.fillSeries(n, made.Categories, made.Series[i], false)
		} else {
			p.remove(n)
		}
	}
	last := kept[len(kept)-1]
	for i, s := range made.Series[len(kept):] {
		p.Insert(last.End, p.copyOf(last, func(p *part) {
			p.setAttrs(last.Child("idx"), "val", strconv.Itoa(index+i))
			p.setAttrs(last.Child("order"), "val", strconv.Itoa(index+i))
			p.recolour(last, index+i)
			p.fillSeries(last, made.Categories, s, true)
		}))
	}
}

// recolour gives the copy of a series a colour of its own.
func (p *part) recolour(series *ooxml.Node, index int) {
	properties, marker := series.Child("spPr"), series.Child("marker", "spPr")
	for _, fill := range []*ooxml.Node{properties.Child("solidFill"), properties.Child("gradFill"), properties.Child("pattFill"),
		marker.Child("solidFill"), marker.Child("ln", "solidFill"), properties.Child("ln", "solidFill")} {
		if outline := fill == properties.Child("ln", "solidFill") && series.Child("smooth") == nil && marker == nil && len(properties.Elements()) > 1; fill != nil && !outline {
			a := p.Prefix(fill)
			p.ReplaceNode(fill, "<"+a+"solidFill>"+strings.ReplaceAll(chart.Accent(index), "a:", a)+"</"+a+"solidFill>")
		}
	}
}

// fillSeries writes what differs of a series. It drops the looks of points that are gone and, from a copy, all that is the original's own.
func (p *part) fillSeries(n *ooxml.Node, categories chart.Cells, s chart.DraftSeries, isCopy bool) {
	c, own := p.Prefix(n), holders(n)
	for i, cells := range []chart.Cells{s.Name, categories, s.Values} {
		markup := cells.XML(c)
		if i == 0 {
			markup = cells.NameXML(c)
		}
		switch was := cellsOf(own[i]); {
		case sameValues(was, cells) && was.Formula == cells.Formula:
		case own[i] != nil:
			p.setContent(own[i], markup)
		case i == 0 && cells.Values[0] != "":
			p.addAfter(n, "<"+c+"tx>"+markup+"</"+c+"tx>", "idx", "order")
		case i == 1:
			name := c + map[string]string{"val": "cat", "yVal": "xVal"}[own[2].Name]
			p.Insert(own[2].Start, "<"+name+">"+markup+"</"+name+">")
		}
	}
	for _, point := range slices.AppendSeq(slices.Collect(n.All("dPt")), n.Child("dLbls").All("dLbl")) {
		if isCopy || whole(point.Child("idx"), "val") >= len(s.Values.Values) {
			p.remove(point)
		}
	}
	if isCopy {
		p.remove(slices.AppendSeq(slices.AppendSeq([]*ooxml.Node{n.Child("extLst")}, n.All("trendline")), n.All("errBars"))...)
	}
}

// setTitle keeps the format of the title that there is. "" removes it.
func (d *draft) setTitle(p *part, text string) {
	body := p.root.Child("chart")
	title, c := body.Child("title"), p.Prefix(body)
	prefixes := map[string]string{"a:": d.spaces.drawing, "c:": d.spaces.graphic("chart")}
	markup := p.declare(chart.TitleXML(text), prefixes)
	switch paragraphs := slices.Collect(title.Child("tx", "rich").All("p")); {
	case text == "":
		p.remove(title)
	case paragraphs != nil:
		a, first := p.Prefix(paragraphs[0]), paragraphs[0]
		for line := range strings.SplitSeq(text, "\n") {
			p.Insert(first.Start, "<"+a+"p>"+p.Raw(first.Child("pPr"))+writeRuns(a, p.unlinked(first.Child("r", "rPr"), "rPr"), line)+"</"+a+"p>")
		}
		p.remove(paragraphs...)
	case title != nil:
		p.remove(title.Child("tx"))
		p.addAfter(title, p.declare(markup[strings.Index(markup, "<c:tx>"):strings.Index(markup, "<c:overlay")], prefixes))
	default:
		p.addAfter(body, markup)
	}
	if deleted := body.Child("autoTitleDeleted"); deleted != nil {
		p.setAttrs(deleted, "val", map[bool]string{true: "1", false: "0"}[text == ""])
	} else if text == "" {
		p.addAfter(body, "<"+c+`autoTitleDeleted val="1"/>`, "title")
	}
}
