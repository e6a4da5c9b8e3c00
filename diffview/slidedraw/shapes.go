package slidedraw

import (
	"image"
	"image/color"
	"math"

	"docket/diffview/styled"
	"docket/diffview/thumbnail"
	"docket/parsers/shape/deck"
	"docket/themes"
)

const lightBox = "┌┐└┘─│"

// placeholderFill is laid over what cannot be drawn, and over a table's bare header.
var placeholderFill = color.NRGBA{R: 128, G: 128, B: 128, A: 56}

// body draws a shape's fill and its line.
func (c *canvas) body(s *deck.Shape) {
	style, cells, pixels := s.Style, c.cellsOf(s.Frame), c.pixelsOf(s.Frame)
	if style.Paths == nil && math.Abs(math.Remainder(s.Frame.Angle, 90)) > 1 {
		style.Paths = [][]deck.Point{{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}}
	}
	if style.Open {
		c.paths(s.Frame, style)
		return
	}
	if style.Paths == nil && s.HasText() {
		pixels = doubled(cells) // Text needs whole cells behind it.
	}
	under := c.sample(pixels)
	c.cover(s.Frame, pixels, style)
	roomy := cells.Dx() >= 4 && cells.Dy() >= 3
	switch lost := style.Fill.Image == nil && (style.Fill.Empty() || alike(c.sample(pixels), under)); {
	case lost && style.Line.A > 0 && style.Paths != nil && roomy:
		c.paths(s.Frame, style)
	case lost && style.Line.A > 0 && (roomy || cells.Dy() == 2 && !s.HasText()):
		c.box(cells, lightBox, glyph{colour: style.Line})
	case lost && style.Line.A > 0:
		style.Fill = deck.Fill{Color: style.Line}
		style.Fill.Color.A /= 5
		c.cover(s.Frame, pixels, style)
	case !lost && style.Fill.Image == nil:
		c.box(cells, lightBox, glyph{})
	}
}

// sample is the colour in the middle of some pixels, or of the nearest on the slide.
func (c *canvas) sample(pixels image.Rectangle) themes.Color {
	middle := pixels.Min.Add(pixels.Size().Div(2))
	return c.pixels[max(0, min(middle.Y, 2*c.height-1))*c.width+max(0, min(middle.X, c.width-1))]
}

func alike(a, b themes.Color) bool {
	const step = 8
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)) <= step
}

// cover fills the pixels that are within a shape's paths.
func (c *canvas) cover(f deck.Frame, pixels image.Rectangle, style deck.Style) {
	seen := pixels.Intersect(c.area())
	if style.Fill.Empty() || seen.Empty() {
		return
	}
	colourAt := func(int, int) color.NRGBA { return style.Fill.Color }
	if style.Fill.Image != nil {
		colourAt = pictureIn(style.Fill, f, pixels, seen)
		if colourAt == nil {
			c.drawPlaceholder(c.cellsOf(f), "Picture")
			return
		}
	}
	paths, drawn := c.project(f, style.Paths), false
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			if paths == nil || inside(paths, float64(x)+0.5, float64(y)+0.5) {
				c.dot(x, y, colourAt(x, y))
				drawn = true
			}
		}
	}
	if !drawn && pixels.Dx() <= 2 && pixels.Dy() <= 2 {
		c.dot(seen.Min.X, seen.Min.Y, colourAt(seen.Min.X, seen.Min.Y))
	}
	if style.Fill.Image != nil {
		cells := c.cellsOf(f).Intersect(c.cells())
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				shade := themes.Shading(c.pixels[2*y*c.width+x], c.pixels[(2*y+1)*c.width+x], false)
				c.stroke(x, y, glyph{r: []rune(shade)[0]})
			}
		}
	}
}

// pictureIn returns the colours of a picture that is stretched over some pixels, of
// which only some are seen. It returns nil if the picture cannot be decoded.
func pictureIn(fill deck.Fill, f deck.Frame, pixels, seen image.Rectangle) func(x, y int) color.NRGBA {
	img := fill.Image.Preview()
	if img == nil {
		return nil
	}
	const finest = 512
	size := img.Bounds().Size()
	edge := func(share float64, length int) int { return whole(share * float64(length)) }
	part := image.Rect(edge(fill.Crop[0], size.X), edge(fill.Crop[1], size.Y), edge(1-fill.Crop[2], size.X), edge(1-fill.Crop[3], size.Y))
	quarters := (whole(f.Angle/90)%4 + 4) % 4
	width, height := min(pixels.Dx(), finest, 4*seen.Dx()), min(pixels.Dy(), finest, 4*seen.Dy())
	if quarters%2 == 1 {
		width, height = height, width
	}
	small := thumbnail.Sample(img, part, width, height)
	return func(x, y int) color.NRGBA {
		u, v := (float64(x-pixels.Min.X)+0.5)/float64(pixels.Dx()), (float64(y-pixels.Min.Y)+0.5)/float64(pixels.Dy())
		for range quarters {
			u, v = v, 1-u
		}
		if f.FlipH {
			u = 1 - u
		}
		if f.FlipV {
			v = 1 - v
		}
		return color.NRGBAModel.Convert(small.RGBAAt(int(u*float64(width)), int(v*float64(height)))).(color.NRGBA)
	}
}

// drawPlaceholder names something that cannot be drawn.
func (c *canvas) drawPlaceholder(cells image.Rectangle, name string) {
	c.fill(doubled(cells), placeholderFill)
	c.box(cells, lightBox, glyph{})
	if line := styled.New(name, lettering(placeholderFill, false)); line.Width() <= cells.Dx() && cells != c.cells() {
		c.write(cells.Min.X+(cells.Dx()-line.Width())/2, cells.Min.Y+(cells.Dy()-1)/2, line, false)
	}
}

// project gives paths in pixels.
func (c *canvas) project(f deck.Frame, paths [][]deck.Point) [][]deck.Point {
	var projected [][]deck.Point
	for _, path := range paths {
		points := make([]deck.Point, len(path))
		for i, share := range path {
			p := f.At(share)
			points[i] = deck.Point{X: p.X * c.scale.X, Y: p.Y * c.scale.Y}
		}
		projected = append(projected, points)
	}
	return projected
}

// inside counts the edges to the right of a point.
func inside(paths [][]deck.Point, x, y float64) bool {
	in := false
	for _, path := range paths {
		for i, a := range path {
			if b := path[(i+1)%len(path)]; (a.Y > y) != (b.Y > y) && x < a.X+(y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
				in = !in
			}
		}
	}
	return in
}

// paths draws a shape's edges as strokes.
func (c *canvas) paths(f deck.Frame, style deck.Style) {
	if style.Line.A == 0 {
		return
	}
	for _, path := range c.project(f, style.Paths) {
		if !style.Open {
			path = append(path, path[0])
		}
		for i := 1; i < len(path); i++ {
			c.segment(path[i-1], path[i], style.Line)
		}
		if last := len(path) - 1; last > 0 && style.Open {
			c.arrow(style.Heads[0] != "", path[1], path[0], style.Line)
			c.arrow(style.Heads[1] != "", path[last-1], path[last], style.Line)
		}
	}
}

// along calls visit for a point in each pixel from one point to another.
func along(a, b deck.Point, visit func(x, y int)) {
	const longest = 2048
	steps := min(max(1, whole(max(math.Abs(b.X-a.X), math.Abs(b.Y-a.Y)))), longest)
	for i := range steps {
		t := (float64(i) + 0.5) / float64(steps)
		visit(whole(a.X+t*(b.X-a.X)-0.5), whole(a.Y+t*(b.Y-a.Y)-0.5))
	}
}

func (c *canvas) segment(a, b deck.Point, colour color.NRGBA) {
	dx, dy := b.X-a.X, b.Y-a.Y
	g := glyph{r: '·', colour: colour}
	switch {
	case math.Abs(dy)*4 <= math.Abs(dx):
		g.r = '─'
	case math.Abs(dx)*4 <= math.Abs(dy):
		g.r = '│'
	}
	along(a, b, func(x, y int) { c.stroke(x, y>>1, g) })
}

func (c *canvas) arrow(wanted bool, from, to deck.Point, colour color.NRGBA) {
	if !wanted {
		return
	}
	dx, dy := to.X-from.X, to.Y-from.Y
	g := glyph{r: '▴', colour: colour}
	switch {
	case dx > math.Abs(dy):
		g.r = '▸'
	case -dx > math.Abs(dy):
		g.r = '◂'
	case dy > 0:
		g.r = '▾'
	}
	var end image.Point
	along(from, to, func(x, y int) { end = image.Pt(x, y>>1) })
	c.stroke(end.X, end.Y, g)
}
