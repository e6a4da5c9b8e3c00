package slidedraw

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"docket/diffview/styled"
	charts "docket/parsers/ooxml/chart"
	"docket/parsers/shape/deck"
)

var axisInk = color.NRGBA{R: 96, G: 100, B: 108, A: 255}

// A plot is the part of a chart that shows its data.
type plot struct {
	*canvas
	chart *charts.Chart
	mark  Mark
	cells image.Rectangle
	// count is the number of categories, and low and high the ends of the scale.
	count     int
	low, high float64
	// tops and bottoms are, by series and category, the values that a bar runs between.
	tops, bottoms [][]float64
}

func (c *canvas) chart(s *deck.Shape, m Mark) {
	p := &plot{canvas: c, chart: s.Chart, mark: m, cells: c.cellsOf(s.Frame).Intersect(c.cells()), count: len(s.Table.Rows) - 1}
	if p.count == 0 || p.cells.Empty() {
		c.drawPlaceholder(p.cells, string(s.Kind))
		return
	}
	if s.Chart.Title != "" && p.cells.Dy() >= 5 {
		title := styled.New(strings.Join(strings.Fields(s.Chart.Title), " "), lettering(axisInk, true)).Truncate(p.cells.Dx())
		c.write(p.cells.Min.X+offset(p.cells.Dx(), title.Width(), deck.Middle), p.cells.Min.Y, title, false)
		p.cells.Min.Y++
	}
	p.legend(s)
	if first := s.Chart.Series[0]; first.Plot == charts.Pie {
		p.pie(first)
		return
	}
	p.stack()
	p.scale(m.Scale)
	p.categories(s)
	for i, series := range s.Chart.Series {
		switch series.Plot {
		case charts.Bars:
			p.bars(i)
		case charts.Areas, charts.Lines, charts.Dots:
			p.points(i)
		}
	}
}

func (p *plot) stack() {
	totals, rising, falling := make([]float64, p.count), make([]float64, p.count), make([]float64, p.count)
	for _, s := range p.chart.Series {
		for k, v := range s.Values.Numbers {
			if !math.IsNaN(v) {
				totals[k] += math.Abs(v)
			}
		}
	}
	for _, s := range p.chart.Series {
		tops, bottoms := slices.Clone(s.Values.Numbers), make([]float64, len(s.Values.Numbers))
		for k, v := range tops {
			if math.IsNaN(v) || !p.chart.Stacked || s.Plot != p.chart.Series[0].Plot {
				continue
			}
			if p.chart.Whole && totals[k] > 0 {
				v /= totals[k]
			}
			sums := rising
			if v < 0 {
				sums = falling
			}
			bottoms[k], tops[k] = sums[k], sums[k]+v
			sums[k] += v
		}
		p.tops, p.bottoms = append(p.tops, tops), append(p.bottoms, bottoms)
	}
}

// scale takes in another version's values too, so that a bar that grew looks taller.
func (p *plot) scale(other *deck.Shape) {
	all := p.tops
	if other != nil && other.Chart != nil && other.Table != nil && other.Chart.Whole == p.chart.Whole {
		twin := &plot{chart: other.Chart, count: len(other.Table.Rows) - 1}
		twin.stack()
		all = slices.Concat(all, twin.tops)
	}
	for _, values := range all {
		for _, v := range values {
			if !math.IsNaN(v) {
				p.low, p.high = min(p.low, v), max(p.high, v)
			}
		}
	}
	if p.low == p.high {
		p.high++
	}
}

// level is how far up the scale a value is, in some number of steps.
func (p *plot) level(v float64, steps int) int {
	return max(0, min(steps, whole((v-p.low)/(p.high-p.low)*float64(steps))))
}

// slot returns the part of a length that a category has.
func (p *plot) slot(k, length int) (from, to int) {
	from = k * length / p.count
	return from, max(from+1, (k+1)*length/p.count)
}

func (p *plot) changed(series, k int) bool {
	return p.mark.Cells[[2]int{k + 1, p.chart.Series[series].Column}]
}

// bars draws with eighths of a cell where it can, so that a small change of value shows.
func (p *plot) bars(series int) {
	rank, peers := 0, 0
	for i, s := range p.chart.Series {
		if s.Plot == charts.Bars && (!p.chart.Stacked || peers == 0) {
			peers++
			if i < series && !p.chart.Stacked {
				rank++
			}
		}
	}
	colour, area := p.chart.Series[series].Colors[0], doubled(p.cells)
	breadth, reach := area.Dx(), area.Dy()
	if p.chart.Horizontal {
		breadth, reach = reach, breadth
	}
	for k, top := range p.tops[series] {
		if math.IsNaN(top) {
			continue
		}
		from, to := p.slot(k, breadth)
		thick := max(1, breadth/p.count*2/3/peers)
		from = min(from+max(0, (to-from-thick*peers)/2)+rank*thick, to-1)
		a, b := p.level(min(top, p.bottoms[series][k]), reach), p.level(max(top, p.bottoms[series][k]), reach)
		switch {
		case p.chart.Horizontal:
			p.shade(image.Rect(area.Min.X+a, area.Max.Y-from-thick, area.Min.X+b, area.Max.Y-from), colour)
		case p.low == 0 && !p.chart.Stacked:
			p.column(area.Min.X+from, thick, p.level(top, 8*p.cells.Dy()), colour)
		default:
			p.shade(image.Rect(area.Min.X+from, area.Max.Y-b, area.Min.X+from+thick, area.Max.Y-a), colour)
		}
	}
}

// shade fills pixels, and hints at them for a terminal with no colours.
func (p *plot) shade(pixels image.Rectangle, colour color.NRGBA) {
	p.fill(pixels, colour)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			p.stroke(x, y/2, glyph{r: '█'})
		}
	}
}

func (p *plot) column(left, thick, eighths int, colour color.NRGBA) {
	top := p.cells.Max.Y - eighths/8
	p.shade(image.Rect(left, 2*top, left+thick, 2*p.cells.Max.Y), colour)
	for x := left; x < left+thick && eighths%8 > 0; x++ {
		p.stroke(x, top-1, glyph{r: '▁' + rune(eighths%8-1), colour: colour})
	}
}

func (p *plot) points(series int) {
	s, area := p.chart.Series[series], doubled(p.cells)
	least, most := math.Inf(1), math.Inf(-1)
	for _, other := range p.chart.Series {
		for _, x := range other.Across() {
			least, most = min(least, x), max(most, x)
		}
	}
	visit := func(x, y int) {
		bottom := y + 1
		if s.Plot == charts.Areas {
			bottom = max(bottom, area.Max.Y-p.level(p.bottoms[series][min(len(s.Values.Numbers)-1, max(0, (x-area.Min.X)*p.count/area.Dx()))], area.Dy()))
		}
		p.fill(image.Rect(x, y, x+1, bottom), s.Colors[0])
		p.stroke(x, y/2, glyph{r: '•'})
	}
	var last *deck.Point
	for k, v := range p.tops[series] {
		if math.IsNaN(v) {
			last = nil
			continue
		}
		across := (float64(k) + 0.5) / float64(p.count)
		if k < len(s.Across()) && most > least {
			across = (s.Across()[k] - least) / (most - least)
		}
		at := deck.Point{X: float64(area.Min.X) + 0.5 + across*float64(area.Dx()-1), Y: float64(area.Max.Y-p.level(v, area.Dy()-1)) - 0.5}
		if last != nil && s.Plot != charts.Dots {
			along(*last, at, visit)
		}
		along(at, at, visit)
		last = &at
	}
}

func (p *plot) pie(s charts.Series) {
	ends, total := make([]float64, len(s.Values.Numbers)), 0.0
	for k, v := range s.Values.Numbers {
		if !math.IsNaN(v) {
			total += math.Abs(v)
		}
		ends[k] = total
	}
	area := doubled(p.cells)
	radius := float64(min(area.Dx(), area.Dy())) / 2
	for y := area.Min.Y; y < area.Max.Y && total > 0; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dx, dy := float64(2*x+1-area.Min.X-area.Max.X)/2, float64(2*y+1-area.Min.Y-area.Max.Y)/2
			if math.Hypot(dx, dy) > radius {
				continue
			}
			k, _ := slices.BinarySearch(ends, math.Mod(math.Atan2(dx, -dy)/(2*math.Pi)+1, 1)*total)
			k = min(k, len(ends)-1)
			p.dot(x, y, s.Colors[k])
			p.stroke(x, y/2, glyph{r: []rune("█░▓▒")[k%4]})
		}
	}
}
