// Package slidedraw draws a slide to scale in terminal cells.
//
// Fills and pictures are pixels, two to a cell, and text is laid over them. Where a
// terminal has few colours the pixels give way to outlines.
package slidedraw

import (
	"image"
	"image/color"
	"math"
	"strings"

	"docket/diffview/styled"
	"docket/parsers/shape/deck"
	"docket/themes"
)

// A glyph is a stroke in one cell.
type glyph struct {
	r rune
	// A glyph with no colour is only a hint: it shows where pixels cannot.
	colour color.NRGBA
	// marker is set on the outline of a Mark, which takes its colour from ink.
	marker bool
	ink    themes.Ink
}

// A label is one row of text.
type label struct {
	at   image.Point
	line styled.Line
	// faint text keeps its colour even where it cannot be read.
	faint bool
}

type canvas struct {
	width, height int
	// scale is pixels to a point.
	scale  deck.Point
	pixels []themes.Color
	// backdrop is the pixels of the background alone.
	backdrop []themes.Color
	glyphs   []glyph
	// lettered marks the cells under labels.
	lettered []bool
	labels   []label
}

func newCanvas(page deck.Point, width, height int) *canvas {
	c := &canvas{width: width, height: height, scale: deck.Point{X: float64(width) / max(page.X, 1), Y: float64(2*height) / max(page.Y, 1)},
		pixels: make([]themes.Color, 2*width*height), glyphs: make([]glyph, width*height), lettered: make([]bool, width*height)}
	for i := range c.pixels {
		c.pixels[i] = themes.Color{R: 255, G: 255, B: 255}
	}
	return c
}

func (c *canvas) cells() image.Rectangle { return image.Rect(0, 0, c.width, c.height) }
func (c *canvas) area() image.Rectangle  { return image.Rect(0, 0, c.width, 2*c.height) }

// whole rounds a coordinate, and keeps one that is far off the slide within bounds.
func whole(v float64) int {
	const far = 1 << 14
	if math.IsNaN(v) {
		return -far
	}
	return int(math.Round(max(-far, min(v, far))))
}

// stretch rounds a length to whole steps, and to at least one.
func stretch(from, length float64) (start, end int) {
	start, end = whole(from), whole(from+length)
	if end <= start {
		start = whole(from + length/2 - 0.5)
		end = start + 1
	}
	return start, end
}

func rectOf(f deck.Frame, across, down float64) image.Rectangle {
	f = f.Bounds()
	left, right := stretch(f.X*across, f.Width*across)
	top, bottom := stretch(f.Y*down, f.Height*down)
	return image.Rect(left, top, right, bottom)
}

func (c *canvas) pixelsOf(f deck.Frame) image.Rectangle { return rectOf(f, c.scale.X, c.scale.Y) }
func (c *canvas) cellsOf(f deck.Frame) image.Rectangle  { return rectOf(f, c.scale.X, c.scale.Y/2) }

// doubled returns the pixels of some cells.
func doubled(cells image.Rectangle) image.Rectangle {
	return image.Rect(cells.Min.X, 2*cells.Min.Y, cells.Max.X, 2*cells.Max.Y)
}

func mix(under themes.Color, over color.NRGBA) themes.Color {
	blend := func(a, b uint8) uint8 { return uint8((int(a)*(255-int(over.A)) + int(b)*int(over.A)) / 255) }
	return themes.Color{R: blend(under.R, over.R), G: blend(under.G, over.G), B: blend(under.B, over.B)}
}

func (c *canvas) dot(x, y int, colour color.NRGBA) {
	if !image.Pt(x, y).In(c.area()) {
		return
	}
	c.pixels[y*c.width+x] = mix(c.pixels[y*c.width+x], colour)
	if colour.A == 255 {
		c.glyphs[y/2*c.width+x] = glyph{}
	}
}

func (c *canvas) fill(pixels image.Rectangle, colour color.NRGBA) {
	pixels = pixels.Intersect(c.area())
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			c.dot(x, y, colour)
		}
	}
}

func (c *canvas) stroke(x, y int, g glyph) {
	if image.Pt(x, y).In(c.cells()) {
		c.glyphs[y*c.width+x] = g
	}
}

// box draws along the outermost of some cells, with runes for the four corners, then
// across and down. A box of one row or column is a line.
func (c *canvas) box(cells image.Rectangle, runes string, g glyph) {
	r, seen := []rune(runes), cells.Intersect(c.cells())
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			left, right, top, bottom := x == cells.Min.X, x == cells.Max.X-1, y == cells.Min.Y, y == cells.Max.Y-1
			switch {
			case top && bottom, (top || bottom) && !left && !right:
				g.r = r[4]
			case left && right, (left || right) && !top && !bottom:
				g.r = r[5]
			case top && left:
				g.r = r[0]
			case top:
				g.r = r[1]
			case bottom && left:
				g.r = r[2]
			case bottom:
				g.r = r[3]
			default:
				continue
			}
			c.stroke(x, y, g)
		}
	}
}

func (c *canvas) write(x, y int, line styled.Line, faint bool) {
	line = line.Cut(max(0, -x), max(0, c.width-x))
	if y < 0 || y >= c.height || line.Width() == 0 {
		return
	}
	x = max(x, 0)
	c.labels = append(c.labels, label{image.Pt(x, y), line, faint})
	for i := range line.Width() {
		c.lettered[y*c.width+x+i] = true
	}
}

// backgroundOf is the commonest colour in a row of cells or, on a picture, their mean.
func (c *canvas) backgroundOf(x, y, width int) themes.Color {
	counts, best := map[themes.Color]int{}, c.pixels[2*y*c.width+x]
	var r, g, b int
	for i := range 2 * width {
		p := c.pixels[(2*y+i%2)*c.width+x+i/2]
		counts[p]++
		if counts[p] > counts[best] {
			best = p
		}
		r, g, b = r+int(p.R), g+int(p.G), b+int(p.B)
	}
	if n := 2 * width; 3*counts[best] < n {
		return themes.Color{R: uint8(r / n), G: uint8(g / n), B: uint8(b / n)}
	}
	return best
}

func (c *canvas) look(x, y int) (rune, themes.Style) {
	g := c.glyphs[y*c.width+x]
	if g.marker || g.colour.A > 0 {
		ground := c.backgroundOf(x, y, 1)
		if lower := (2*y+1)*c.width + x; c.pixels[lower] == c.backdrop[lower] {
			ground = c.pixels[lower]
		}
		paint := themes.Paint{Mode: themes.PaintText, Fore: mix(ground, g.colour), Back: ground}
		if g.marker {
			paint.Fore = g.ink.Over(ground)
		}
		return g.r, themes.Style{Ink: g.ink, Bold: g.marker, Paint: paint}
	}
	paint := themes.Paint{Mode: themes.PaintHalfBlocks, Fore: c.pixels[2*y*c.width+x], Back: c.pixels[(2*y+1)*c.width+x]}
	return max(g.r, ' '), themes.Style{Ink: themes.Muted, Paint: paint}
}

func (c *canvas) lines() []styled.Line {
	lines := make([]styled.Line, c.height)
	for y := range lines {
		var b styled.Builder
		var run strings.Builder
		var current themes.Style
		for x := range c.width {
			r, style := c.look(x, y)
			if style != current {
				b.Add(run.String(), current)
				run.Reset()
			}
			current = style
			run.WriteRune(r)
		}
		b.Add(run.String(), current)
		lines[y] = b.Line()
	}
	for _, l := range c.labels {
		const leastContrast = 56
		ground := c.backgroundOf(l.at.X, l.at.Y, l.line.Width())
		lines[l.at.Y] = lines[l.at.Y].Overlay(l.at.X, l.line.Restyle(func(s themes.Style) themes.Style {
			s.Paint.Mode, s.Paint.Back = themes.PaintText, ground
			if contrast := s.Paint.Fore.Luma() - ground.Luma(); !l.faint && max(contrast, -contrast) < leastContrast {
				s.Paint.Fore = themes.Text.Over(ground)
			}
			return s
		}))
	}
	return lines
}
