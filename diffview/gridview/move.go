package gridview

import (
	"slices"

	"docket/diffview/view"
	"docket/parsers/shape/grid/griddiff"
)

func (m *model) Move(motion view.Motion) bool {
	p := m.page
	switch motion {
	case view.Up:
		return p.step(rows, -1)
	case view.Down:
		return p.step(rows, 1)
	case view.Left:
		return p.step(cols, -1)
	case view.Right:
		return p.step(cols, 1)
	case view.HalfPageUp:
		return p.step(rows, -max(1, m.height/2))
	case view.HalfPageDown:
		return p.step(rows, max(1, m.height/2))
	case view.Top:
		return p.step(rows, -len(p.Pairs[rows]))
	case view.Bottom:
		return p.step(rows, len(p.Pairs[rows]))
	case view.PrevChange:
		return m.nextStop(-1)
	case view.NextChange:
		return m.nextStop(1)
	case view.PrevSection:
		return m.goToPage(p.index - 1)
	}
	return m.goToPage(p.index + 1)
}

func (p *page) step(direction, by int) bool {
	if p.empty() {
		return false
	}
	x := p.axis(direction)
	from := x.find(p.cursor[direction])
	to := max(0, min(from+by, x.len()-1))
	p.cursor[direction] = int(x.item(to).at)
	return to != from
}

func (m *model) goToPage(index int) bool {
	if index < 0 || index >= len(m.pages) {
		return false
	}
	p := m.pages[index]
	if at := p.spot(); at == (griddiff.Spot{}) && len(p.stops) > 0 {
		m.jump(p, p.stops[0])
	}
	m.page, m.selecting = p, false
	return true
}

func (m *model) nextStop(by int) bool {
	p := m.page
	i, here := slices.BinarySearchFunc(p.stops, p.spot(), griddiff.Spot.Compare)
	if by < 0 || here {
		i += by
	}
	for i < 0 || i >= len(p.stops) {
		if p.index+by < 0 || p.index+by >= len(m.pages) {
			return false
		}
		p, i = m.pages[p.index+by], 0
		if by < 0 {
			i = len(p.stops) - 1
		}
	}
	m.jump(p, p.stops[i])
	return true
}

func (m *model) Position() (change, total int) {
	for _, p := range m.pages {
		if p == m.page {
			i, here := slices.BinarySearchFunc(p.stops, p.spot(), griddiff.Spot.Compare)
			change = total + i
			if here {
				change++
			}
		}
		total += len(p.stops)
	}
	return change, total
}

func (m *model) Unfold() error {
	p := m.page
	down, across := p.axis(rows), p.axis(cols)
	switch {
	case down.open(p.cursor[rows], 0, down.n) || across.open(p.cursor[cols], 0, across.n):
	case down.items != nil || across.items != nil:
		down.items, across.items = nil, nil
	case down.folded == nil && across.folded == nil:
		return view.ErrNothingFolded
	default:
		down.items, across.items = down.folded, across.folded
		m.jump(p, p.spot())
	}
	return nil
}

// hits maps the last frame's cells to what they show.
type hits struct {
	// tabs is for the top line, and cols for the others; both run from left to right.
	tabs, cols []hit
	// rows has the place among the Pairs of each line, or none.
	rows []int
}

// A hit is a sheet or a column, and the x at which it ends.
type hit struct{ end, index int }

func (m *model) Click(x, y int) {
	find := func(list []hit) int {
		if i := slices.IndexFunc(list, func(h hit) bool { return x < h.end }); i >= 0 {
			return list[i].index
		}
		return none
	}
	if y == 0 && len(m.hits.tabs) > 0 {
		m.goToPage(find(m.hits.tabs))
	} else if y >= 0 && y < len(m.hits.rows) && m.hits.rows[y] != none {
		m.page.cursor[rows] = m.hits.rows[y]
		if find(m.hits.cols) != none {
			m.page.cursor[cols] = find(m.hits.cols)
		}
	}
	m.hits.rows = nil
}
