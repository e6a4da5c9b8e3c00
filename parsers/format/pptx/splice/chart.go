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
	// A title that only repeats the name of the one series would be lost with a second.
	automatic := at.Shape.Chart.Title != "" && p.root.Child("chart", "title", "tx") == nil
	if title := *cmp.Or(op.Title, &at.Shape.Chart.Title); title != at.Shape.Chart.Title || automatic && len(made.Series) > 1 {
		d.setTitle(p, title)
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
