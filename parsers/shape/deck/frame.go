package deck

import (
	"math"
	"strconv"
	"strings"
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
	if f.Angle == 0 {
		return Frame{X: f.X, Y: f.Y, Width: f.Width, Height: f.Height}
	}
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

// shareOf is the inverse of At.
func (f Frame) shareOf(p Point) Point {
	x, y := p.X-f.X-f.Width/2, p.Y-f.Y-f.Height/2
	sin, cos := math.Sincos(f.Angle * math.Pi / 180)
	share := Point{0.5 + (x*cos+y*sin)/f.Width, 0.5 + (y*cos-x*sin)/f.Height}
	if f.FlipH {
		share.X = 1 - share.X
	}
	if f.FlipV {
		share.Y = 1 - share.Y
	}
	return share
}

// fractionWithin is how much of a frame lies within another, from 0 to 1.
func (f Frame) fractionWithin(other Frame) float64 {
	a, b := f.Bounds(), other.Bounds()
	share := func(from, length, start, room float64) float64 {
		length = max(length, 1)
		return max(0, min(from+length, start+room)-max(from, start)) / length
	}
	return share(a.X, a.Width, b.X, b.Width) * share(a.Y, a.Height, b.Y, b.Height)
}

// The distance in points, a sixth of a millimetre, and the angle in degrees that rounding explains.
const roundingError, roundingAngle = 0.5, 0.25

// DiffersVisibly reports whether two lengths in points differ by more than rounding explains.
func DiffersVisibly(a, b float64) bool { return math.Abs(a-b) >= roundingError }

// Same reports whether two frames differ by no more than rounding explains.
func (f Frame) Same(g Frame) bool {
	return !DiffersVisibly(f.X, g.X) && !DiffersVisibly(f.Y, g.Y) && !f.Resized(g) && !f.turned(g) && f.FlipH == g.FlipH && f.FlipV == g.FlipV
}

// Resized reports whether two frames differ in width or height.
func (f Frame) Resized(g Frame) bool {
	return DiffersVisibly(f.Width, g.Width) || DiffersVisibly(f.Height, g.Height)
}

func (f Frame) turned(g Frame) bool {
	return math.Abs(math.Remainder(f.Angle-g.Angle, 360)) >= roundingAngle
}

func centimetres(points float64) string {
	const pointsPerCentimetre = 72 / 2.54
	cm, digits := points/pointsPerCentimetre, 10.0
	if math.Abs(cm) < 0.1 {
		digits = 100
	}
	return strconv.FormatFloat(math.Round(cm*digits)/digits+0, 'f', -1, 64)
}

// LengthText is as in "4 cm".
func LengthText(points float64) string { return centimetres(points) + " cm" }

// SizeText is as in "4 × 3 cm".
func (f Frame) SizeText() string {
	return centimetres(f.Width) + " × " + centimetres(f.Height) + " cm"
}

func (f Frame) String() string {
	text := f.SizeText() + " at " + centimetres(f.X) + ", " + centimetres(f.Y)
	if f.turned(Frame{}) {
		text += ", turned " + degrees(f.Angle)
	}
	return text
}

func degrees(angle float64) string {
	return strconv.FormatFloat(math.Round(angle*10)/10, 'f', -1, 64) + "°"
}

// MoveTo says how a shape got from this frame to another, as in "moved 2 cm down, and resized from 4 × 3 cm to 6 × 3 cm".
func (f Frame) MoveTo(g Frame) string {
	var said, ways []string
	way := func(distance float64, less, more string) {
		if distance < 0 {
			distance, more = -distance, less
		}
		if DiffersVisibly(distance, 0) {
			ways = append(ways, centimetres(distance)+" cm "+more)
		}
	}
	way(g.X-f.X, "left", "right")
	way(g.Y-f.Y, "up", "down")
	if ways != nil {
		said = append(said, "moved "+strings.Join(ways, " and "))
	}
	if f.Resized(g) && f.SizeText() == g.SizeText() {
		said = append(said, "resized by less than a millimetre")
	} else if f.Resized(g) {
		said = append(said, "resized from "+f.SizeText()+" to "+g.SizeText())
	}
	if f.turned(g) {
		said = append(said, "turned by "+degrees(math.Remainder(g.Angle-f.Angle, 360)))
	}
	if f.FlipH != g.FlipH || f.FlipV != g.FlipV {
		said = append(said, "flipped")
	}
	return strings.Join(said, ", and ")
}
