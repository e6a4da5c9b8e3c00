package grid

import (
	"maps"
	"slices"
	"sort"

	"docket/parsers/sheet/formula"
)

// pointsPerDigit is the unit of a column's width, in Excel's usual font.
const pointsPerDigit = 5.25

// Size is a row's height in points or a column's width in digits, whether or not it is hidden.
func (s *Sheet) Size(direction, i int) float64 {
	if size := s.Lines[direction][i].Size; size > 0 {
		return float64(size)
	}
	return s.Usual[direction]
}

// SizeTolerance is the most by which saving changes the Size of a row or column: a pixel of one that
// someone chose, and of any other what programs differ by in fitting it to its font.
func SizeTolerance(direction int, chosen bool) float64 {
	if chosen {
		return [2]float64{0.75, 0.15}[direction]
	}
	return [2]float64{1.6, 0.75}[direction]
}

func inPoints(direction int, size float64) float64 {
	if direction == Columns {
		return size * pointsPerDigit
	}
	return size
}

// Points is the room that a row or column takes.
func (s *Sheet) Points(direction, i int) float64 {
	if s.Lines[direction][i].Hidden {
		return 0
	}
	return inPoints(direction, s.Size(direction, i))
}

// edges has the rows or columns that have settings, in order, and how much further they put the next one than usual ones would.
type edges struct {
	lines  []int
	shifts []float64
}

// Edge is where a row or column starts, in points.
func (s *Sheet) Edge(direction, i int) float64 {
	s.edgesOnce.Do(func() {
		for direction := range s.edges {
			e := edges{lines: slices.Sorted(maps.Keys(s.Lines[direction])), shifts: []float64{0}}
			for k, line := range e.lines {
				e.shifts = append(e.shifts, e.shifts[k]+s.Points(direction, line)-inPoints(direction, s.Usual[direction]))
			}
			s.edges[direction] = e
		}
	})
	e := &s.edges[direction]
	k, _ := slices.BinarySearch(e.lines, i)
	return float64(i)*inPoints(direction, s.Usual[direction]) + e.shifts[k]
}

// A Position is a distance from the top or the left of a sheet.
type Position struct {
	// Line is the row or column that it lies in, and Offset how far into that.
	Line           int
	Offset, Points float64
}

// Within is the position some points into a row or column. It does not lie past the end of that.
func (s *Sheet) Within(direction, line int, offset float64) Position {
	offset = max(0, min(offset, s.Points(direction, line)))
	return Position{line, offset, s.Edge(direction, line) + offset}
}

// Locate is the position some points from the top or the left.
func (s *Sheet) Locate(direction int, points float64) Position {
	count := [2]int{formula.MaxRows, formula.MaxCols}[direction]
	line := sort.Search(count-1, func(i int) bool { return s.Edge(direction, i+1) > points })
	return Position{line, points - s.Edge(direction, line), points}
}

// A Box is where something floats over a sheet. From and To have a position among the Rows and one among the Columns.
type Box struct {
	From, To [2]Position
	// Solid is the share of its height and of its width, around its middle, that nothing shows through.
	Solid float64
}

// Size is the box's height or width in points.
func (b *Box) Size(direction int) float64 { return b.To[direction].Points - b.From[direction].Points }

// Area is the cells that the box lies over.
func (b *Box) Area() formula.Area {
	const sliver = 1.5
	last := func(direction int) int {
		if b.To[direction].Offset < sliver {
			return max(b.From[direction].Line, b.To[direction].Line-1)
		}
		return max(b.From[direction].Line, b.To[direction].Line)
	}
	return formula.Area{Top: b.From[Rows].Line, Left: b.From[Columns].Line, Bottom: last(Rows), Right: last(Columns)}
}

// CountIn is the number of cells in an area that hold something.
func (s *Sheet) CountIn(area formula.Area) (count int) {
	for row := area.Top; row <= min(area.Bottom, s.Height()-1); row++ {
		count += len(s.Between(row, area.Left, area.Right))
	}
	return count
}
