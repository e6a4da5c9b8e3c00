package slidedraw

import (
	"strings"

	"docket/diffview/styled"
	"docket/parsers/align"
	charts "docket/parsers/ooxml/chart"
	"docket/parsers/shape/deck"
)

// legend names the colours of a chart that has several, if all the names fit on one row.
func (p *plot) legend(s *deck.Shape) {
	const leastRows = 7
	var keys []styled.Line
	add := func(name string, series charts.Series, k int) {
		keys = append(keys, styled.New("■ ", lettering(series.Colors[k], false)).Add(strings.Join(strings.Fields(name), " ")+" ", lettering(axisInk, false)))
	}
	for _, series := range p.chart.Series[:min(len(p.chart.Series), p.cells.Dx())] {
		if series.Plot != charts.Pie {
			add(s.SeriesName(series.Column), series, 0)
			continue
		}
		for k := range min(len(series.Values.Numbers), p.cells.Dx()) {
			add(s.CategoryName(k+1, series.Column), series, k)
		}
		break
	}
	if line := styled.Join(keys...); len(keys) > 1 && p.cells.Dy() >= leastRows && line.Width() <= p.cells.Dx() {
		p.cells.Max.Y--
		p.write(p.cells.Min.X+offset(p.cells.Dx(), line.Width(), deck.Middle), p.cells.Max.Y, line, true)
	}
}

// categories names the categories where there is room, picking out those with a change.
func (p *plot) categories(s *deck.Shape) {
	room := p.cells
	width := room.Dx() / p.count
	switch {
	case p.chart.Series[0].Plot == charts.Dots:
		return
	case p.chart.Horizontal && room.Dy() >= p.count && room.Dx() >= 16:
		width = room.Dx() / 4
		p.cells.Min.X += width + 1
	case !p.chart.Horizontal && room.Dy() >= 3 && width >= 2:
		p.cells.Max.Y--
	default:
		return
	}
	for k := range p.count {
		name := strings.Join(strings.Fields(s.CategoryName(k+1, p.chart.Series[0].Column)), " ")
		var picked []align.Span
		for i := range p.chart.Series {
			if p.changed(i, k) {
				picked = []align.Span{{End: len(name)}}
			}
		}
		line := compose(deck.Paragraph{Text: name, Runs: []deck.Run{{Len: len(name), Color: axisInk}}}, picked, p.mark.Paper)[0]
		if p.chart.Horizontal {
			from, to := p.slot(k, room.Dy())
			p.write(room.Min.X, room.Max.Y-1-(from+to-1)/2, line.Truncate(width), false)
		} else if from, to := p.slot(k, room.Dx()); line.Width() <= width || width > 3 {
			line = line.Truncate(max(width-1, 2))
			p.write(room.Min.X+from+offset(to-from, line.Width(), deck.Middle), room.Max.Y-1, line, false)
		}
	}
}
