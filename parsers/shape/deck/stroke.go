package deck

import "math"

// strokeMayCover reports whether the shape has a line that is thick enough to hide text, and that comes near an area.
func (s *Shape) strokeMayCover(area Frame) bool {
	const thick = 4
	width, f := s.Style.LineWidth, s.Frame.Bounds()
	return width >= thick && s.Style.Line.A >= nearlyOpaque && !s.Style.Dashed &&
		area.Overlaps(Frame{X: f.X - width/2, Y: f.Y - width/2, Width: f.Width + width, Height: f.Height + width})
}

// strokeHolds reports whether a point is under the shape's line.
func (s *Shape) strokeHolds(p Point) bool {
	paths := s.Style.Paths
	if paths == nil {
		paths = [][]Point{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}
	}
	for _, path := range paths {
		for i := range path {
			if s.Style.Open && i == len(path)-1 {
				break
			}
			a, b := s.Frame.At(path[i]), s.Frame.At(path[(i+1)%len(path)])
			dx, dy := b.X-a.X, b.Y-a.Y
			length := math.Hypot(dx, dy)
			along, across := ((p.X-a.X)*dx+(p.Y-a.Y)*dy)/length, ((p.X-a.X)*dy-(p.Y-a.Y)*dx)/length
			if along >= 0 && along <= length && math.Abs(across) <= s.Style.LineWidth/2 {
				return true
			}
		}
	}
	return false
}
