package deck

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
)

const (
	// slight is the distance in points, and the angle in degrees, that rounding explains.
	slight = 0.25
	// WhatPlacement names the trace of a shape's position as it is written. It is
	// reported only where no move is.
	WhatPlacement = "the exact position"
)

func differ(a, b float64) bool { return math.Abs(a-b) >= slight }

func (f Frame) same(g Frame) bool {
	return !differ(f.X, g.X) && !differ(f.Y, g.Y) && !f.resized(g) && !f.turned(g) && f.FlipH == g.FlipH && f.FlipV == g.FlipV
}

func (f Frame) resized(g Frame) bool { return differ(f.Width, g.Width) || differ(f.Height, g.Height) }
func (f Frame) turned(g Frame) bool  { return differ(math.Remainder(f.Angle-g.Angle, 360), 0) }

// findMoves marks the shapes that stand elsewhere. A group that moves as one is one
// move. If its shapes go their own ways they are the moves, and its frame only follows.
func findMoves(shapes []*ShapeDiff) {
	byNew := map[*Shape]*ShapeDiff{}
	for _, s := range shapes {
		byNew[s.After] = s
	}
	for _, s := range slices.Backward(shapes) {
		a, b := s.Before, s.After
		if a == nil || b == nil || !a.Placed || !b.Placed || a.Inherits && b.Inherits {
			continue
		}
		from := a.Frame
		// A table grows with the text and the columns that are reported.
		if b.Kind == KindTable && s.Op != "" {
			from.Height = b.Frame.Height
		}
		if b.Kind == KindTable && !complete(s.Columns) {
			from.Width = b.Frame.Width
		}
		s.Moved = !from.same(b.Frame)
		if !s.Moved || b.Kind != KindGroup || len(a.Children)+len(b.Children) == 0 {
			continue
		}
		s.Moved = len(a.Children) == len(b.Children) && !slices.ContainsFunc(b.Children, func(child *Shape) bool {
			old := byNew[child].Before
			return old == nil || !old.Written.same(child.Written) || !a.Space.same(b.Space) || old.Kind == KindGroup && !old.Space.same(child.Space)
		})
		if s.Moved {
			walk(b.Children, 0, func(child *Shape, _ int) bool {
				c := byNew[child]
				c.Moved = c.Moved && !c.Before.Written.same(child.Written)
				return true
			})
		}
	}
	for _, s := range shapes {
		if s.Moved && s.Op == "" {
			s.Op = doc.OpMove
		}
	}
}

func complete(lines []Line) bool {
	return !slices.ContainsFunc(lines, func(l Line) bool { return !l.Both() })
}

// explained reports whether a difference in how a shape's frame is written is
// already accounted for.
func (s *ShapeDiff) explained() bool {
	if s.Before == nil || s.After == nil || s.Moved {
		return true
	}
	return s.Before.Placed && s.After.Placed && !s.Before.Frame.same(s.After.Frame)
}

func centimetres(points float64) string {
	const pointsPerCentimetre = 72 / 2.54
	cm, digits := points/pointsPerCentimetre, 10.0
	if math.Abs(cm) < 0.1 {
		digits = 100
	}
	return strconv.FormatFloat(math.Round(cm*digits)/digits+0, 'f', -1, 64)
}

func (f Frame) size() string { return centimetres(f.Width) + " × " + centimetres(f.Height) + " cm" }

func (f Frame) String() string {
	text := f.size() + " at " + centimetres(f.X) + ", " + centimetres(f.Y)
	if f.turned(Frame{}) {
		text += ", turned " + degrees(f.Angle)
	}
	return text
}

func degrees(angle float64) string {
	return strconv.FormatFloat(math.Round(angle*10)/10, 'f', -1, 64) + "°"
}

// Move says how a shape was moved, as in "moved 2 cm down, and resized from 4 × 3 cm to 6 × 3 cm".
func (s *ShapeDiff) Move() string {
	a, b := s.Before.Frame, s.After.Frame
	var said, ways []string
	way := func(distance float64, less, more string) {
		if distance < 0 {
			distance, more = -distance, less
		}
		if differ(distance, 0) {
			ways = append(ways, centimetres(distance)+" cm "+more)
		}
	}
	way(b.X-a.X, "left", "right")
	way(b.Y-a.Y, "up", "down")
	if ways != nil {
		said = append(said, "moved "+strings.Join(ways, " and "))
	}
	if a.resized(b) && a.size() == b.size() {
		said = append(said, "resized by less than a millimetre")
	} else if a.resized(b) {
		said = append(said, "resized from "+a.size()+" to "+b.size())
	}
	if a.turned(b) {
		said = append(said, "turned by "+degrees(math.Remainder(b.Angle-a.Angle, 360)))
	}
	if a.FlipH != b.FlipH || a.FlipV != b.FlipV {
		said = append(said, "flipped")
	}
	return strings.Join(said, ", and ")
}
