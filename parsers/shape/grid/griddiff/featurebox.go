package griddiff

import (
	"fmt"
	"math"

	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A shift is how far something that floats was moved or resized.
type shift uint8

const (
	unmoved shift = iota
	// nudged is too little to cover or uncover a line of text.
	nudged
	moved
)

// compareBoxes allows for a box that followed its cells, or that kept its place while they moved.
func (s *SheetDiff) compareBoxes(a, b *grid.Box) (shifted, resized shift) {
	for direction := range a.From {
		gap := func(p, q grid.Position) float64 {
			at := formula.CellAt(p.Line, 0)
			if direction == grid.Columns {
				at = formula.CellAt(0, p.Line)
			}
			least := math.Abs(p.Points - q.Points)
			carried, _ := s.CarryArea(at)
			if p.Line == q.Line || [2]int{carried.Top, carried.Left}[direction] == q.Line && s.Axes[direction].ChangeCount() > 0 {
				least = min(least, math.Abs(p.Offset-q.Offset))
			}
			return least
		}
		start, size := gap(a.From[direction], b.From[direction]), math.Abs(a.Size(direction)-b.Size(direction))
		if end := gap(a.To[direction], b.To[direction]); start+end < size {
			size = start + end
		}
		shifted, resized = max(shifted, shiftOf(start, 0)), max(resized, shiftOf(size, a.Size(direction)))
	}
	return shifted, resized
}

// shiftOf grades a distance in points, beside the size of the thing.
func shiftOf(points, size float64) shift {
	const hair, line, share = 1.5, 6, 0.04
	switch {
	case points > max(line, share*size):
		return moved
	case points > hair:
		return nudged
	}
	return unmoved
}

// boxChange says how something that floats was moved or resized. Slight is set if that is only formatting.
func (s *SheetDiff) boxChange(a, b *grid.Box) (said string, slight bool) {
	if a == nil || b == nil {
		return "", false
	}
	shifted, resized := s.compareBoxes(a, b)
	switch max(shifted, resized) {
	case unmoved:
		return "", false
	case nudged:
		return "size or place", true
	}
	said = "now over " + b.Area().String()
	if a.Area() != b.Area() {
		said += " instead of " + a.Area().String()
	}
	if resized != unmoved {
		said += ", and " + boxSize(b) + " instead of " + boxSize(a)
	}
	return said, false
}

func boxSize(b *grid.Box) string {
	const pointsPerCentimetre = 72 / 2.54
	return fmt.Sprintf("%.1f × %.1f cm", b.Size(grid.Columns)/pointsPerCentimetre, b.Size(grid.Rows)/pointsPerCentimetre)
}

// overCells says what something that floats has under it.
func overCells(sheet *grid.Sheet, b *grid.Box) string {
	if b == nil {
		return ""
	}
	if n := sheet.CountIn(b.Area()); n > 0 {
		return fmt.Sprintf("It lies over %s that %s something, in %s.", prose.Count(n, "cell"), prose.Plural(n, "holds", "hold"), b.Area())
	}
	return ""
}
