package deck

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"
)

// A patch is a stretch of a slide that some text takes up, with the fill that its own box gives it.
type patch struct {
	Frame
	paragraphs []Paragraph
	fill       Fill
	// room is the width and the height at which the text is cut off or squeezed.
	room Point
	// merged is set on a cell that a merged neighbour covers.
	merged bool
}

// patches has one for a shape's text, or one for each of a table's cells that has any.
func (s *Shape) patches() (patches []patch) {
	unbounded := Point{math.Inf(1), math.Inf(1)}
	if s.Table == nil {
		p := patch{Frame: s.textFrame(), paragraphs: s.Paragraphs, fill: s.Style.Fill, room: unbounded}
		if !s.Style.Unwrapped && !s.Style.Turned || s.Style.Clipped {
			p.room.X = s.Frame.Width
		}
		if s.Style.Clipped {
			p.room.Y = s.Frame.Height
		}
		return []patch{p}
	}
	y := s.Frame.Y
	for _, row := range s.Table.Rows {
		x := s.Frame.X
		for i, cell := range row.Cells {
			width := 0.0
			for _, column := range s.Table.Columns[i:min(len(row.Cells), i+cell.Across+1)] {
				width += column.Width
			}
			if AnyText(cell.Paragraphs) {
				p := patch{Frame: Frame{X: x, Y: y, Width: width, Height: row.Height}, paragraphs: cell.Paragraphs, fill: cell.Fill, room: unbounded, merged: cell.Hidden}
				if s.Table.Columns[i].Rest != nil {
					p.room.X = width
				}
				patches = append(patches, p)
			}
			x += s.Table.Columns[i].Width
		}
		y += row.Height
	}
	return patches
}

// textFrame estimates where in its box a shape's text stands, from the number and the size of its characters.
func (s *Shape) textFrame() Frame {
	const usualSize, lineHeight, advance = 18, 1.2, 0.5
	f, in := s.Frame, s.Style.Insets
	if s.Style.Turned || f.Angle != 0 || f.FlipV || !AnyText(s.Paragraphs) {
		return f
	}
	box := Frame{X: f.X + in[0], Y: f.Y + in[1], Width: f.Width - in[0] - in[2], Height: f.Height - in[1] - in[3]}
	left, right, height := math.Inf(1), math.Inf(-1), 0.0
	for _, p := range s.Paragraphs {
		size := 0.0
		for _, r := range p.Runs {
			size = max(size, float64(r.Size))
		}
		size = cmp.Or(size, usualSize)
		for line := range strings.SplitSeq(p.Text, "\n") {
			width, lines := float64(utf8.RuneCountInString(line))*size*advance, 1.0
			if p.Bullet != "" || p.Level > 0 {
				width += float64(p.Level+1) * 2 * usualSize
			}
			if !s.Style.Unwrapped && width > box.Width {
				width, lines = max(box.Width, size*advance), math.Ceil(width/max(box.Width, size*advance))
			}
			if height += lines * size * lineHeight; line != "" {
				start := box.X + (box.Width-width)*float64(p.Align)/2
				left, right = min(left, start), max(right, start+width)
			}
		}
	}
	if left > right {
		return f
	}
	text := Frame{X: left, Y: box.Y + (box.Height-height)*float64(s.Style.Anchor)/2, Width: right - left, Height: height}
	if share := text.fractionWithin(f); share < 0.5 && (!s.Style.Shrinks || share == 0) {
		return text
	}
	// Text that seems to run a little over its box more likely fits it.
	x, y := max(text.X, f.X), max(text.Y, f.Y)
	return Frame{X: x, Y: y, Width: min(right, f.X+f.Width) - x, Height: min(text.Y+height, f.Y+f.Height) - y}
}

// share is how much of a frame passes a test, judged at a grid of points.
func (f Frame) share(test func(Point) bool) float64 {
	const across, down = 10, 5
	count := 0
	for i := range across * down {
		if test(f.At(Point{(float64(i%across) + 0.5) / across, (float64(i/across) + 0.5) / down})) {
			count++
		}
	}
	return float64(count) / (across * down)
}

// Overlaps reports whether two frames have more than an edge in common.
func (f Frame) Overlaps(g Frame) bool {
	a, b := f.Bounds(), g.Bounds()
	return a.X+roundingError < b.X+b.Width && b.X+roundingError < a.X+a.Width && a.Y+roundingError < b.Y+b.Height && b.Y+roundingError < a.Y+a.Height
}

// Inked reports whether the shape draws anything.
func (s *Shape) Inked() bool {
	return s.drawn() && (!s.Style.Fill.Empty() || s.Style.Line.A > 0 || s.HasText() || s.Automatic != nil || s.content())
}

// content reports whether the shape is something to look at, whether or not it has text.
func (s *Shape) content() bool {
	switch s.Kind {
	case KindTable, KindChart, KindSmartArt, KindPicture, KindObject:
		return true
	}
	return false
}

// Masks is how much of what another shape says lies within the shape's fill, from 0 to 1, whichever is in front.
func (s *Shape) Masks(other *Shape) float64 {
	const halfOpaque = 128
	if !s.drawn() || !other.drawn() || s.Style.Fill.Image == nil && s.Style.Fill.Color.A < halfOpaque {
		return 0
	}
	area := other.Frame
	if !other.content() {
		area = other.textFrame()
	}
	if !other.content() && !other.HasText() || !s.Frame.Overlaps(area) {
		return 0
	}
	if s.Style.Paths == nil && s.Frame.Angle == 0 {
		return area.fractionWithin(s.Frame)
	}
	return area.share(s.holds)
}
