package deck

import (
	"image/color"
	"iter"
	"math"
)

// A Point is a place on a slide, in points (1/72 inch) from its top left corner.
type Point struct{ X, Y float64 }

// A Frame is where a shape stands on its slide, whatever groups it is in.
type Frame struct {
	// X, Y, Width and Height are those of the shape before it is turned.
	X, Y, Width, Height float64
	// Angle is in degrees, clockwise about the centre. Flips come first.
	Angle        float64
	FlipH, FlipV bool
}

// At returns the point at a share of the frame's width and of its height.
func (f Frame) At(share Point) Point {
	if f.FlipH {
		share.X = 1 - share.X
	}
	if f.FlipV {
		share.Y = 1 - share.Y
	}
	x, y := (share.X-0.5)*f.Width, (share.Y-0.5)*f.Height
	sin, cos := math.Sincos(f.Angle * math.Pi / 180)
	return Point{f.X + f.Width/2 + x*cos - y*sin, f.Y + f.Height/2 + x*sin + y*cos}
}

// Bounds is the upright frame around a turned one.
func (f Frame) Bounds() Frame {
	sin, cos := math.Sincos(f.Angle * math.Pi / 180)
	sin, cos = math.Abs(sin), math.Abs(cos)
	width, height := f.Width*cos+f.Height*sin, f.Width*sin+f.Height*cos
	return Frame{X: f.X + (f.Width-width)/2, Y: f.Y + (f.Height-height)/2, Width: width, Height: height}
}

// Place returns where a shape comes to stand when the space that it is given in is
// stretched over this frame, as a group does with its shapes.
func (f Frame) Place(shape, space Frame) Frame {
	if space.Width <= 0 {
		space.Width = max(f.Width, 1)
	}
	if space.Height <= 0 {
		space.Height = max(f.Height, 1)
	}
	centre := f.At(Point{(shape.X + shape.Width/2 - space.X) / space.Width, (shape.Y + shape.Height/2 - space.Y) / space.Height})
	across, down := f.Width/space.Width, f.Height/space.Height
	if turn := math.Mod(math.Abs(shape.Angle), 180); turn >= 45 && turn < 135 {
		across, down = down, across
	}
	if f.FlipH != f.FlipV {
		shape.Angle = -shape.Angle
	}
	width, height := shape.Width*across, shape.Height*down
	return Frame{centre.X - width/2, centre.Y - height/2, width, height,
		math.Mod(shape.Angle+f.Angle+720, 360), shape.FlipH != f.FlipH, shape.FlipV != f.FlipV}
}

// shareIn is how much of a frame lies within another, from 0 to 1.
func (f Frame) shareIn(other Frame) float64 {
	a, b := f.Bounds(), other.Bounds()
	share := func(from, length, start, room float64) float64 {
		length = max(length, 1)
		return max(0, min(from+length, start+room)-max(from, start)) / length
	}
	return share(a.X, a.Width, b.X, b.Width) * share(a.Y, a.Height, b.Y, b.Height)
}

// A Fill is what covers an area. The zero value covers nothing.
type Fill struct {
	Color color.NRGBA
	// Blended is set for a gradient or a pattern, whose mean is Color.
	Blended bool
	Image   *Image
	// Crop is the share cut off Image's left, top, right and bottom.
	Crop [4]float64
}

// Empty reports whether the fill covers nothing.
func (f Fill) Empty() bool { return f.Color.A == 0 && f.Image == nil }

func (f Fill) solid() bool { return f.Color.A == 255 && !f.Blended && f.Image == nil }

// Align is where text is set, across or down.
type Align uint8

// The alignments.
const (
	Start Align = iota
	Middle
	End
)

// A Style is how a shape is drawn. It is not compared: traces stand for it.
type Style struct {
	Fill Fill
	Line color.NRGBA
	// Paths are the shape's edges in shares of its frame. With none it is a rectangle.
	Paths [][]Point
	// Open paths are lines, and enclose nothing.
	Open bool
	// Arrows say whether an open path has a head at its start, and at its end.
	Arrows [2]bool
	Anchor Align
	// Unwrapped text may be wider than its shape.
	Unwrapped bool
}

// A Span is where something is written: the bytes of an element in a part's XML.
// It is zero where that is not known.
type Span struct{ Start, End int }

// Layers yields all that a slide shows from back to front, starting with what its
// master and its layout put on it. Groups and hidden shapes are left out.
func (s *Slide) Layers() iter.Seq[*Shape] {
	return func(yield func(*Shape) bool) {
		for _, t := range s.Decor {
			for shape := range t.Walk() {
				if shape.drawn() && !shape.Placeholder && !yield(shape) {
					return
				}
			}
		}
		for shape := range s.Walk() {
			if shape.drawn() && !yield(shape) {
				return
			}
		}
	}
}

func (s *Shape) drawn() bool { return s.Placed && !s.Hidden && s.Kind != KindGroup }

// A Chart is how a shape's table of data is drawn. The table's first row names the
// series, and its first column the categories.
type Chart struct {
	Title string
	// Stacked series stand on one another; Whole ones also fill the height.
	Stacked, Whole, Horizontal bool
	Series                     []Series
}

// Plot is how a series is drawn.
type Plot uint8

// The plots. Other kinds of chart are drawn as the nearest of these.
const (
	Bars Plot = iota
	Lines
	Areas
	Dots
	Pie
)

// A Series is one column of a chart's data.
type Series struct {
	Plot Plot
	// Column is its column in the table, and Labels that of its categories.
	Column, Labels int
	// Values has one for each category, which is NaN where there is none. So has
	// Across, if the series is placed by numbers.
	Values, Across []float64
	// Colors has one colour or, for a pie, one for each category.
	Colors []color.NRGBA
}
