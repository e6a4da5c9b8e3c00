package gridview

import (
	"slices"
	"sort"

	"docket/parsers/doc"
	"docket/parsers/shape/grid/griddiff"
)

// A page is one sheet, and the reviewer's place in it.
type page struct {
	*griddiff.SheetDiff
	index int
	// stops are where the changes start, in reading order.
	stops []griddiff.Spot
	// cursor and first, which is at the top left, count among the Pairs.
	cursor, first [2]int
	axes          [2]*axis
	// widths has those of the columns, with values and with formulas; 0 is not yet measured.
	widths [2][]int16
	// sample lists the rows that widths are measured on.
	sample []int
	// counts sums up the Edits, for the sheet's tab.
	counts         doc.Stat
	derived        int
	needsAttention bool
}

func newPage(s *griddiff.SheetDiff, index int) *page {
	p := &page{SheetDiff: s, index: index}
	for i := range s.Edits {
		e := &s.Edits[i]
		p.needsAttention = p.needsAttention || e.Flags.NeedAttention()
		if e.Flags&griddiff.FlagDerived != 0 {
			p.derived++
		} else {
			p.counts.Count(e.Op)
		}
		// Rows that were added or removed together are one stop.
		if i > 0 && e.From.Col < 0 && e.From.Row > 0 && !e.Flags.NeedAttention() && s.Edits[i-1].Op == e.Op && s.Edits[i-1].To == (griddiff.Spot{Row: e.From.Row - 1, Col: -1}) {
			continue
		}
		p.stops = append(p.stops, p.start(e))
	}
	slices.SortFunc(p.stops, griddiff.Spot.Compare)
	p.stops = slices.Compact(p.stops)
	return p
}

// start is the spot at which an edit is shown. That of a column is its first cell.
func (p *page) start(e *griddiff.Edit) griddiff.Spot {
	at := griddiff.Spot{Row: max(0, e.From.Row), Col: max(0, e.From.Col)}
	if e.From.Row < 0 && e.From.Col >= 0 {
		for row := range p.Pairs[rows] {
			if here := (griddiff.Spot{Row: int32(row), Col: at.Col}); !p.inNeitherVersion(here) {
				return here
			}
		}
	}
	return at
}

func (p *page) inNeitherVersion(at griddiff.Spot) bool {
	a, _ := p.Cell(before, at)
	b, _ := p.Cell(after, at)
	return a.Empty() && b.Empty()
}

func (p *page) spot() griddiff.Spot { return spotAt(p.cursor[rows], p.cursor[cols]) }

func spotAt(row, col int) griddiff.Spot { return griddiff.Spot{Row: int32(row), Col: int32(col)} }

func (p *page) empty() bool { return len(p.Pairs[rows]) == 0 || len(p.Pairs[cols]) == 0 }

// newest is the side that a spot is read from: the new one, unless it was removed.
func (p *page) newest(at griddiff.Spot) int {
	if _, _, ok := p.Address(after, at); !ok && p.Sheets[before] != nil {
		return before
	}
	return after
}

// heading is the place among the Pairs of the row of labels, or none.
func (p *page) heading() int {
	for _, side := range [2]int{after, before} {
		if row := p.Headings[side]; row != none && !p.empty() {
			return int(p.SpotOf(side, row, 0).Row)
		}
	}
	return none
}

// labelColumn is the place among the Pairs of the column that names the rows.
func (p *page) labelColumn() int {
	const near = 3
	sheet, side := p.Sheet(), map[bool]int{true: after, false: before}[p.Sheets[after] != nil]
	for col := range min(near, sheet.Width()) {
		filled := 0
		for row := range min(sheet.Height(), 40) {
			if !sheet.At(row, col).Empty() {
				filled++
			}
		}
		if filled*3 >= min(sheet.Height(), 40) {
			return int(p.SpotOf(side, 0, col).Col)
		}
	}
	return 0
}

// axis returns the rows or the columns as they are shown, folding them when first asked.
func (p *page) axis(direction int) *axis {
	if p.axes[direction] == nil {
		p.axes[direction] = newAxis(len(p.Pairs[direction]), p.wanted(direction))
	}
	return p.axes[direction]
}

// wanted marks the rows or columns that stay out of folds. It is nil if all do.
func (p *page) wanted(direction int) []bool {
	fewest, context := [2]int{16, 10}[direction], [2]int{2, 1}[direction]
	n := len(p.Pairs[direction])
	if n <= fewest || !p.Both() || len(p.Marks) == 0 && !slices.ContainsFunc(p.Edits, func(e griddiff.Edit) bool { return e.From != griddiff.Whole() }) {
		return nil
	}
	keep := make([]bool, n)
	want := func(from, to int) {
		for i := max(0, from-context); i <= min(n-1, to+context); i++ {
			keep[i] = true
		}
	}
	of := func(at griddiff.Spot) int { return int([2]int32{at.Row, at.Col}[direction]) }
	for _, m := range p.Marks {
		want(of(m.Spot), of(m.Spot))
	}
	for _, at := range p.stops {
		want(of(at), of(at))
	}
	for i := range p.Edits {
		e := &p.Edits[i]
		if of(e.From) >= 0 {
			want(of(e.From), of(e.To))
		} else if along, at, _, ok := e.Line(); ok && (e.Op == doc.OpAdd || e.Op == doc.OpRemove) {
			p.keepFilled(keep, along, at)
		}
	}
	if fixed := [2]int{p.heading(), p.labelColumn()}[direction]; fixed != none {
		keep[fixed] = true
	}
	return keep
}

// keepFilled keeps whatever crosses the cells of a row or column that one version lacks.
func (p *page) keepFilled(keep []bool, direction, at int) {
	for i := range keep {
		keep[i] = keep[i] || !p.inNeitherVersion([2]griddiff.Spot{spotAt(at, i), spotAt(i, at)}[direction])
	}
}

// editsAt returns the edits that start at a spot.
func (p *page) editsAt(at griddiff.Spot) []griddiff.Edit {
	from := sort.Search(len(p.Edits), func(i int) bool { return p.Edits[i].From.Compare(at) >= 0 })
	to := from
	for to < len(p.Edits) && p.Edits[to].From == at {
		to++
	}
	return p.Edits[from:to]
}

// editsOver returns the edits to the whole of a row or column.
func (p *page) editsOver(direction, at int) (found []*griddiff.Edit) {
	const reach = 64
	end := sort.Search(len(p.Edits), func(i int) bool {
		return p.Edits[i].From.Compare([2]griddiff.Spot{spotAt(at, -1), spotAt(-1, at)}[direction]) > 0
	})
	for i := max(0, end-reach); i < end; i++ {
		if along, from, to, ok := p.Edits[i].Line(); ok && along == direction && from <= at && at <= to {
			found = append(found, &p.Edits[i])
		}
	}
	return found
}
