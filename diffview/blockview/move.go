package blockview

import (
	"slices"
	"sort"

	"docket/diffview/view"
)

// step returns the screen row below or above, and whether there is one.
func (m *model) step(p position, by int) (position, bool) {
	switch {
	case p.sub+by >= 0 && p.sub+by < m.heightOf(p.entry):
		return position{p.entry, p.sub + by}, true
	case by > 0 && p.entry+1 < len(m.entries):
		return position{entry: p.entry + 1}, true
	case by < 0 && p.entry > 0:
		return position{p.entry - 1, m.heightOf(p.entry-1) - 1}, true
	}
	return p, false
}

// walk goes up to n screen rows down, or up if n is negative, and says how many it went.
func (m *model) walk(p position, n int) (position, int) {
	by, gone := 1, 0
	if n < 0 {
		by, n = -1, -n
	}
	for ; gone < n; gone++ {
		next, ok := m.step(p, by)
		if !ok {
			break
		}
		p = next
	}
	return p, gone
}

// cursorY is how far down the pane the cursor is, or the pane's height if it is below.
func (m *model) cursorY() int {
	y := 0
	for p, more := m.top, m.width > 0; more && y < m.bodyHeight() && p.compare(m.cursor) < 0; y++ {
		p, more = m.step(p, 1)
	}
	return y
}

// frame scrolls so that the cursor is y rows down, or more if the pane would not be full.
func (m *model) frame(y int) {
	last := m.bodyHeight() - 1
	y = min(y, last)
	_, below := m.walk(m.cursor, last-y)
	m.top, _ = m.walk(m.cursor, -(last - below))
}

// put moves the cursor, scrolling no more than it must.
func (m *model) put(p position) {
	m.cursor, m.jumped = p, false
	if p.compare(m.top) < 0 {
		m.top = p
	} else if y := m.cursorY(); y >= m.bodyHeight() {
		m.frame(y)
	}
}

// jump puts the cursor where an item differs, high enough to show what follows.
func (m *model) jump(item int) {
	m.cursor = position{m.reveal(item), m.drawing(item).changed}
	needed := len(m.drawing(item).rows) - m.cursor.sub
	for i := item + 1; i < len(m.items) && m.items[i].parent == item && needed < m.height; i++ {
		if k := m.items[i].kind; k != noteItem && k != pictureItem {
			break
		}
		needed += len(m.drawing(i).rows)
	}
	m.frame(max(0, min(m.bodyHeight()/3, m.bodyHeight()-needed)))
	m.jumped = true
}

func (m *model) Move(motion view.Motion) bool {
	if !m.ready() {
		return false
	}
	from, half := m.cursor, max(1, m.bodyHeight()/2)
	switch motion {
	case view.Up, view.Down:
		to, _ := m.step(from, map[view.Motion]int{view.Up: -1, view.Down: 1}[motion])
		m.put(to)
	case view.HalfPageUp, view.HalfPageDown:
		y := m.cursorY()
		m.cursor, _ = m.walk(from, map[view.Motion]int{view.HalfPageUp: -half, view.HalfPageDown: half}[motion])
		m.jumped = false
		m.frame(y)
	case view.Top:
		m.put(position{})
	case view.Bottom:
		last := len(m.entries) - 1
		m.put(position{last, m.heightOf(last) - 1})
	case view.PrevChange, view.NextChange:
		at := m.entries[from.entry].first
		i := sort.SearchInts(m.stops, at) - 1
		if motion == view.NextChange {
			i = sort.SearchInts(m.stops, at+1)
		}
		if i < 0 || i >= len(m.stops) {
			return false
		}
		m.jump(m.stops[i])
	case view.PrevSection, view.NextSection:
		by := map[view.Motion]int{view.PrevSection: -1, view.NextSection: 1}[motion]
		for e := from.entry + by; e >= 0 && e < len(m.entries); e += by {
			if !m.entries[e].folded && m.items[m.entries[e].first].section() {
				m.cursor, m.jumped = position{entry: e}, false
				m.frame(0)
				break
			}
		}
	}
	return m.cursor != from || motion == view.NextChange || motion == view.PrevChange
}

func (m *model) Click(_, y int) {
	if !m.ready() {
		return
	}
	y -= m.height - m.bodyHeight()
	if p, gone := m.walk(m.top, max(0, y)); gone == y && y < m.bodyHeight() {
		m.put(p)
	}
}

func (m *model) Position() (change, total int) {
	if !m.ready() {
		return 0, 0
	}
	change, _ = slices.BinarySearch(m.stops, m.entries[m.cursor.entry].first+1)
	return change, len(m.stops)
}
