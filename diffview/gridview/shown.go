package gridview

import (
	"slices"

	"docket/diffview/styled"
	"docket/parsers/shape/grid/griddiff"
)

// A cell is a spot of a page.
type cell struct {
	page int
	at   griddiff.Spot
}

// mustBeShown reports whether a spot has something that the edit did. A result that
// only follows does not, nor do the cells of a sheet that is removed.
func (p *page) mustBeShown(at griddiff.Spot) bool {
	if m, marked := p.MarkAt(at); marked && (m.Kind != griddiff.Derived || m.Flags.NeedAttention()) || p.inOneVersionOnly(at) && !p.inNeitherVersion(at) {
		return true
	} else if marked {
		return false
	}
	_, stop := slices.BinarySearchFunc(p.stops, at, griddiff.Spot.Compare)
	return stop
}

func (p *page) oneSided(direction, at int) bool {
	return p.Pairs[direction][at][before] == none || p.Pairs[direction][at][after] == none
}

// inOneVersionOnly reports whether a spot is in a row or column that one version lacks.
func (p *page) inOneVersionOnly(at griddiff.Spot) bool {
	return p.Sheets[after] != nil && !p.empty() && (p.oneSided(rows, int(at.Row)) || p.oneSided(cols, int(at.Col)))
}

// changedCells yields the spots that want a look, at a cost that follows the rows and the changes.
func (m *model) changedCells(yield func(cell) bool) {
	for _, p := range m.pages {
		if p.empty() && len(p.stops) > 0 && !yield(cell{page: p.index}) {
			return
		}
		var odd, here []int32
		for col := range p.Pairs[cols] {
			if p.Both() && p.oneSided(cols, col) {
				odd = append(odd, int32(col))
			}
		}
		stops := p.stops
		for row := 0; row < len(p.Pairs[rows]) && len(p.stops) > 0 && !p.empty(); row++ {
			here = append(here[:0], odd...)
			for ; len(stops) > 0 && int(stops[0].Row) == row; stops = stops[1:] {
				here = append(here, stops[0].Col)
			}
			for _, col := range p.changedIn(row, here) {
				if !yield(cell{p.index, spotAt(row, int(col))}) {
					return
				}
			}
		}
	}
}

// changedIn returns the columns of a row that want a look, given those that its cells and marks do not name.
func (p *page) changedIn(row int, others []int32) []int32 {
	for _, m := range p.MarksOf(int32(row)) {
		others = append(others, m.Col)
	}
	for side, index := range p.Pairs[rows][row] {
		if index != none && p.oneSided(rows, row) {
			for _, c := range p.Sheets[side].Row(index) {
				others = append(others, p.SpotOf(side, index, int(c.Col)).Col)
			}
		}
	}
	slices.Sort(others)
	return slices.DeleteFunc(slices.Compact(others), func(col int32) bool { return !p.mustBeShown(spotAt(row, int(col))) })
}

// needsDetail reports whether a change starts at a cell that does not show it: its
// formula, the rest of its text or its sentence is given only with the cursor there.
func (f *frame) needsDetail(at griddiff.Spot, width int) bool {
	p := f.page
	if _, stop := slices.BinarySearchFunc(p.stops, at, griddiff.Spot.Compare); !stop {
		return false
	}
	if slices.ContainsFunc(slices.Concat(p.editsOver(rows, int(at.Row)), p.editsOver(cols, int(at.Col))), (*griddiff.Edit).Worded) ||
		slices.ContainsFunc(p.editsAt(at), func(e griddiff.Edit) bool { return e.Worded() }) {
		return true
	}
	m, _ := p.MarkAt(at)
	for side := range p.Sheets {
		text, _ := p.text(side, at, f.options.Formulas)
		if _, code := p.Cell(side, at); m.Kind == griddiff.Typed && (code != nil && !f.options.Formulas || styled.Width(text) > width-padding) {
			return true
		}
	}
	return false
}

// noteDrawn tallies the cells of a frame.
func (f *frame) noteDrawn(shown []item) {
	p := f.page
	for _, it := range shown {
		for _, c := range f.columns {
			if at := (griddiff.Spot{Row: it.at, Col: c.at}); len(p.stops) > 0 && !it.folded() && !c.folded() && p.mustBeShown(at) && (at == p.spot() || !f.needsDetail(at, c.width)) {
				f.shown.Draw(cell{p.index, at}, true, true)
			}
		}
	}
}

func (m *model) Unshown() (int, string) { return m.shown.Left(), "changed cell" }

func (m *model) ToUnshown() bool {
	next, _, found := m.shown.Next()
	if found {
		m.jump(m.pages[next.page], next.at)
		m.centre, m.page.first = false, [2]int{int(next.at.Row) - 1, int(next.at.Col)}
	}
	return found
}
